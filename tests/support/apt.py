import os
import shutil
import subprocess

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def install(*packages):
    """Install system packages if that needs nobody's password, and say whether it worked."""
    if not (IS_ROOT and shutil.which("apt-get")):
        return False
    print("Installing", *packages, flush=True)
    quietly = {
        "env": {**os.environ, "DEBIAN_FRONTEND": "noninteractive"},
        "stdout": subprocess.DEVNULL,
    }
    subprocess.call(["apt-get", "update", "-qq"], **quietly)
    return subprocess.call(["apt-get", "install", "-y", "-qq", *packages], **quietly) == 0
