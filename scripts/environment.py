"""The project's virtual environment, for the scripts beside this file. Standard library only."""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

import check_python  # noqa: F401

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(TOOLS / "python")


def prepare(requirements: str) -> None:
    """Make `.venv` and install a requirements file into it, unless that is done already."""
    if not _has_pip():
        print("Making .venv ...", flush=True)
        try:
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError, SystemExit) as error:
            sys.exit(f"Cannot make .venv ({error}). On Debian or Ubuntu, install python3-venv.")

    pins = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    fingerprint = hashlib.sha256(pins).hexdigest()
    stamp = VENV / f"{requirements}.installed"
    if not stamp.exists() or stamp.read_text() != fingerprint:
        print(f"Installing {requirements} ...", flush=True)
        pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if subprocess.call([*pip, "-r", str(ROOT / requirements)]) != 0:
            sys.exit(f"pip could not install {requirements}. Its reason is above.")
        stamp.write_text(fingerprint)


def become_python(*arguments: str) -> NoReturn:
    """Hand this process over to the environment's Python, so that signals reach it."""
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, *arguments])
    # Ctrl+C reaches both. Interrupted, `call` would kill the other before it had stopped cleanly.
    signal.signal(signal.SIGINT, lambda *_signal: None)
    sys.exit(subprocess.call([PYTHON, *arguments]))


def _has_pip() -> bool:
    """False too for an environment that is half made, or whose Python has been removed."""
    probe = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('pip'))"
    try:
        return subprocess.call([PYTHON, "-c", probe], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False
