"""Find Firefox and WebKit, and their drivers. Run as a program, as root, install them."""

import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from tests.support import apt

# Debian has no geckodriver.
GECKODRIVER_FOLDER = user_cache_path("mastermind-tests") / "geckodriver"
DEBIAN_PACKAGES = {
    "firefox": ["firefox-esr"],
    "WebKitWebDriver": ["webkit2gtk-driver"],
    "MiniBrowser": ["webkit2gtk-driver"],
    "Xvfb": ["xvfb"],
}


def programs():
    """For each engine, the path of each program that it needs, or None."""
    return {
        "Firefox": {
            "firefox": shutil.which("firefox-esr") or shutil.which("firefox"),
            "geckodriver": shutil.which("geckodriver", path=GECKODRIVER_FOLDER / "bin")
            or shutil.which("geckodriver"),
        },
        "WebKit": {
            "WebKitWebDriver": shutil.which("WebKitWebDriver"),
            "MiniBrowser": next(
                map(str, Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")), None
            ),
            "Xvfb": shutil.which("Xvfb"),
        },
    }


def missing():
    """For each engine that cannot be driven here, the programs that it lacks."""
    return {
        engine: [name for name, path in paths.items() if not path]
        for engine, paths in programs().items()
        if not all(paths.values())
    }


def what_is_missing():
    """A sentence, or "" if all the engines are here."""
    engines = [f"{engine} (no {', '.join(names)})" for engine, names in missing().items()]
    if not engines:
        return ""
    return (
        f"Engines missing: {' and '.join(engines)}. "
        "As root on Debian, with micromamba, `python -m tests.support.engines` installs them."
    )


def install():
    lacking = [name for names in missing().values() for name in names]
    if packages := {package for name in lacking for package in DEBIAN_PACKAGES.get(name, [])}:
        apt.install("--no-install-recommends", *sorted(packages))
    if "geckodriver" in lacking and shutil.which("micromamba"):
        print("Installing geckodriver", flush=True)
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", GECKODRIVER_FOLDER]
        subprocess.call([*create, "--override-channels", "-c", "conda-forge", "geckodriver"])


if __name__ == "__main__":
    install()
    sys.exit(what_is_missing() or None)
