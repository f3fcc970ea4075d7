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


@pytest.mark.parametrize(
    ("markers", "wanted"),
    [
        ("not browser and not server", {NO_DATABASE, DATABASE}),
        ("hosted or database and not browser", {DATABASE, SERVER_AND_DATABASE, HOSTED}),
    ],
)
def test_tests_are_marked_by_what_they_need(tmp_path, markers, wanted):
    listed = subprocess.check_output(
        [sys.executable, "-m", "pytest", "--collect-only", "-q", "-m", markers, *FILES],
        cwd=ROOT,
        env=environment(tmp_path, DJANGO_SETTINGS_MODULE="tests.settings"),
        text=True,
    )
    assert {file for file in FILES if f"{file}::" in listed} == wanted
