"""The work of `scripts/translations`."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polib

from tests.support import apt
from tests.support.server import ROOT, environment

LANGUAGES = ("it", "da")
SOURCES = ("games", "records", "mastermind_site", "templates")


def po_file(language, root=ROOT):
    return root / "mastermind_site" / "locale" / language / "LC_MESSAGES" / "django.po"


def extract(copy):
    """Run `makemessages` on a copy of the sources, and so on nothing else in the checkout."""
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, copy / folder)
    flags = ["--no-obsolete", "--add-location=file", *(f"--locale={code}" for code in LANGUAGES)]
    command = [sys.executable, "-m", "django", "makemessages", "--verbosity=0", *flags]
    subprocess.run(command, cwd=copy, env=environment(copy / ".data"), check=True)


def main(*, check):
    if not (shutil.which("xgettext") or apt.install("gettext")):
        sys.exit("Finding the strings to translate needs GNU gettext.")
    missing = []
    with tempfile.TemporaryDirectory() as copy:
        extract(Path(copy))
        for language in LANGUAGES:
            catalogue = polib.pofile(po_file(language, Path(copy)), wrapwidth=100)
            missing += [f"{language}: {e.msgid}" for e in catalogue if not e.translated()]
            if not check:
                catalogue.metadata.pop("POT-Creation-Date", None)
                po_file(language).parent.mkdir(parents=True, exist_ok=True)
                catalogue.save(po_file(language))
                catalogue.save_as_mofile(po_file(language).with_suffix(".mo"))
    if missing:
        sys.exit("\n".join(["Not translated:", *missing]))


if __name__ == "__main__":
    main(check="--check" in sys.argv)
