"""What `scripts/test` leaves out under each of its flags."""

import ast
import subprocess
import sys

import pytest

from tests.support.server import ROOT, environment

(FLAGS,) = (
    ast.literal_eval(node.value)
    for node in ast.parse((ROOT / "scripts" / "test").read_text()).body
    if isinstance(node, ast.Assign) and node.targets[0].id == "FLAGS"
)
NO_DATABASE = "tests/games/rules/test_codes.py"
DATABASE = "tests/games/models/test_constraints.py"
SERVER = "tests/mastermind_site/storage/test_backup.py"
SERVER_AND_DATABASE = "tests/test_load_and_faults.py"
BROWSER = "tests/browser/test_game.py"
BROWSER_AND_POSTGRES = "tests/hosted/test_behind_nginx.py"
FILES = (NO_DATABASE, DATABASE, SERVER, SERVER_AND_DATABASE, BROWSER, BROWSER_AND_POSTGRES)


@pytest.mark.parametrize(
    ("flag", "wanted"),
    [
        ("--quick", {NO_DATABASE, DATABASE}),
        ("--postgres", {DATABASE, SERVER_AND_DATABASE, BROWSER_AND_POSTGRES}),
    ],
)
def test_tests_are_chosen_by_what_they_need(tmp_path, flag, wanted):
    listed = subprocess.check_output(
        [sys.executable, "-m", "pytest", "--collect-only", "-q", "-m", FLAGS[flag], *FILES],
        cwd=ROOT,
        env=environment(tmp_path, DJANGO_SETTINGS_MODULE="tests.settings"),
        text=True,
    )
    assert {file for file in FILES if f"{file}::" in listed} == wanted
