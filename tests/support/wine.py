"""Run a program of this project with Windows' Python, under Wine: `python -m tests.support.wine X`.

What it needs is installed on first use: Debian's Wine as root, and conda-forge's Python, with
micromamba, into the user's cache.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from packaging.requirements import Requirement
from platformdirs import user_cache_path

from tests.support import apt

ROOT = Path(__file__).resolve().parents[2]
CACHE = user_cache_path("mastermind-tests") / "windows"
PYTHON = "3.11"
LINKER = "x86_64-w64-mingw32-ld"
DEBIAN_PACKAGES = {"wine": ["wine", "wine64"], LINKER: ["binutils-mingw-w64-x86-64"]}
# Wine 8 lacks this library. granian takes one function from it, which Wine has by another name.
FORWARDING_LIBRARY = """\
LIBRARY bcryptprimitives.dll
EXPORTS
ProcessPrng = advapi32.SystemFunction036
"""
VARIABLES = {
    "WINEPREFIX": str(CACHE / "wine"),
    "WINEDEBUG": "-all",
    # NumPy needs the real C library, which comes with Python. The rest would open windows.
    "WINEDLLOVERRIDES": "ucrtbase=native,builtin;mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
    "LC_ALL": "C.UTF-8",
}


def run(*command, **options):
    subprocess.run(command, env=os.environ | VARIABLES, check=True, **options)


def install_programs():
    for program, packages in DEBIAN_PACKAGES.items():
        if not (shutil.which(program) or apt.install("--no-install-recommends", *packages)):
            sys.exit(f"This needs {program}. On Debian, install {' and '.join(packages)}.")
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba, to fetch Python for Windows.")


def requirements():
    """pip would read the markers as true of this machine, whatever `--platform` says."""
    windows = {"sys_platform": "win32", "python_version": PYTHON}
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    listed = [Requirement(line) for line in lines if line and not line.startswith("#")]
    wanted = [one for one in listed if not one.marker or one.marker.evaluate(windows)]
    return [f"{one.name}{one.specifier}" for one in wanted]


def install_python(folder):
    print("Installing Python for Windows", flush=True)
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", folder, "--platform=win-64"]
    run(*create, "--override-channels", "-c", "conda-forge", f"python={PYTHON}")
    # It is meant for `Lib`, and would hide that from Windows, which takes the two for one name.
    shutil.rmtree(folder / "lib", ignore_errors=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    for_windows = ["--platform=win_amd64", f"--python-version={PYTHON}", "--no-deps"]
    run(*pip, *for_windows, "--upgrade", "--target", folder / "Lib/site-packages", *requirements())
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "forward.def").write_text(FORWARDING_LIBRARY)
        library = folder / "bcryptprimitives.dll"
        run(LINKER, "--shared", "--entry=0", "-o", library, "forward.def", cwd=scratch)
    run("wine", "winecfg", "-v", "win10", stderr=subprocess.DEVNULL)


def python():
    """The path of `python.exe`. It is installed afresh when this file or the pins change."""
    install_programs()
    folder, stamp = CACHE / "python", CACHE / "installed"
    recipe = Path(__file__).read_bytes() + " ".join(requirements()).encode()
    fingerprint = hashlib.sha256(recipe).hexdigest()
    if not (stamp.exists() and stamp.read_text() == fingerprint):
        shutil.rmtree(CACHE, ignore_errors=True)
        CACHE.mkdir(parents=True)
        install_python(folder)
        stamp.write_text(fingerprint)
    return folder / "python.exe"


def main():
    command = ["wine", python(), *sys.argv[1:]]
    # Python under Wine cannot start on every kind of file that it may inherit, but can on pipes.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | VARIABLES, **pipes) as process:
        for line in process.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
    return process.returncode


if __name__ == "__main__":
    sys.exit(main())
