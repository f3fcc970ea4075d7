"""Run `tests/smoke.py` with the server on an emulated `kvm64`, which lacks x86-64-v2."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support import apt

SMOKE = Path(__file__).resolve().parents[1] / "smoke.py"

if __name__ == "__main__":
    if not (shutil.which("qemu-x86_64") or apt.install("--no-install-recommends", "qemu-user")):
        sys.exit("This needs qemu-x86_64. On Debian, install qemu-user.")
    os.environ.pop("OPENBLAS_CORETYPE", None)  # It would be true of the real processor only.
    sys.exit(subprocess.call([sys.executable, SMOKE, "qemu-x86_64", "-cpu", "kvm64"]))
