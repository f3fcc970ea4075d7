"""The markers by which `scripts/test` chooses tests."""

import subprocess
import sys

import pytest

from tests.support.server import ROOT, environment

NO_DATABASE = "tests/games/rules/test_codes.py"
DATABASE = "tests/games/models/test_constraints.py"
SERVER = "tests/mastermind_site/storage/test_backup.py"
SERVER_AND_DATABASE = "tests/test_load_and_faults.py"
BROWSER = "tests/browser/test_game.py"
HOSTED = "tests/hosted/test_behind_nginx.py"
FILES = (NO_DATABASE, DATABASE, SERVER, SERVER_AND_DATABASE, BROWSER, HOSTED)
KEPT = ("engines", "installing", "test_docs.py")  # Listing all the rest would only take time.


def listed(folder, *arguments):
    return subprocess.check_output(
        [sys.executable, "-m", "pytest", "--collect-only", "-q", "-n0", *arguments],
        cwd=ROOT,
        env=environment(folder, DJANGO_SETTINGS_MODULE="tests.settings"),
        text=True,
    )


@pytest.mark.parametrize(
    ("markers", "wanted"),
    [
        ("not browser and not server", {NO_DATABASE, DATABASE}),
        ("hosted or database and not browser", {DATABASE, SERVER_AND_DATABASE, HOSTED}),
    ],
)
def test_tests_are_marked_by_what_they_need(tmp_path, markers, wanted):
    found = listed(tmp_path, "-m", markers, *FILES)
    assert {file for file in FILES if f"{file}::" in found} == wanted


@pytest.mark.parametrize("flags", [[], ["--slow"]], ids=["plain", "slow"])
def test_only_a_slow_run_has_the_engines_and_the_installations(tmp_path, flags):
    others = [f"--ignore={path}" for path in (ROOT / "tests").iterdir() if path.name not in KEPT]
    found = listed(tmp_path, *flags, *others)
    for slow in ("[Firefox]", "[WebKit]", "tests/installing/"):
        assert (slow in found) == bool(flags)
