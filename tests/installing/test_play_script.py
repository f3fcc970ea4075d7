"""`scripts/play` in a fresh copy: on this Python, or with --slow on the oldest and newest."""

import os
import re
import runpy
import shutil
import subprocess
import sys

import pytest

from tests.support.server import ROOT, Server, wait_until
from tests.support.wire import Wire

PROMISED = runpy.run_path(ROOT / "scripts" / "check_python.py")
OLDEST, NEWEST = ("{}.{}".format(*PROMISED[end]) for end in ("OLDEST", "NEWEST"))
THIS = "{}.{}".format(*sys.version_info)


def pytest_generate_tests(metafunc):
    if "version" in metafunc.fixturenames:
        fetch = metafunc.config.getoption("--slow")
        metafunc.parametrize("version", [OLDEST, NEWEST] if fetch else [THIS])


@pytest.fixture
def python(request, version, tmp_path):
    if not request.config.getoption("--slow"):
        return sys.executable
    create = [
        "micromamba",
        "create",
        "--quiet",
        "--yes",
        "--override-channels",
        "-c",
        "conda-forge",
    ]
    subprocess.run([*create, "--prefix", tmp_path / "python", f"python={version}"], check=True)
    return tmp_path / "python" / "bin" / "python"


@pytest.fixture
def clone(tmp_path):
    left_out = shutil.ignore_patterns(".*", "__pycache__", "docs", "tests")
    return shutil.copytree(ROOT, tmp_path / "clone", ignore=left_out)


def test_it_installs_starts_and_plays_a_row(python, version, clone, tmp_path):
    site = Server(tmp_path / "data", PIP_NO_COMPILE="0")  # pip reads 0 as "do not compile"
    site.command, site.seconds_to_start = (python, clone / "scripts" / "play"), 600
    with site:
        wait_until(lambda: "Mastermind is ready" in site.output)
        player = Wire(site).sit_down()
        assert "Row 1:" in player.move("confirm", row=1, pegs="1122", pinned="....").text
        assert "The coach suggests" in player.move("suggest").text
        assert not re.search("Traceback|Warning", site.output.partition("Mastermind is ready")[2])
    assert f"version = {version}." in (clone / ".venv" / "pyvenv.cfg").read_text()


def test_the_readme_promises_these_pythons():
    assert f"Python {OLDEST} to {NEWEST}" in (ROOT / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("pretended", [(2, 7), (3, 10), (3, PROMISED["NEWEST"][1] + 1)], ids=str)
def test_another_python_is_refused_in_one_line_before_anything_is_installed(clone, pretended):
    (clone / "scripts" / "environment.py").write_text("syntax that this Python cannot read")
    program = f"import runpy, sys; sys.version_info = {pretended}; runpy.run_path('play')"
    result = subprocess.run(
        [sys.executable, "-c", program], cwd=clone / "scripts", capture_output=True, text=True
    )
    line = "Mastermind needs a Python from {} to {}, and this is {}.{}.\n"
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == line.format(OLDEST, NEWEST, *pretended)
    assert not (clone / ".venv").exists()


def test_a_failed_installation_shows_pips_own_reason(clone):
    (clone / "requirements.txt").write_text("numpy==0.0.0\n")
    result = subprocess.run(
        [sys.executable, clone / "scripts" / "play"],
        env={**os.environ, "PIP_NO_INDEX": "1"},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1
    assert "No matching distribution found for numpy==0.0.0" in result.stderr
    assert result.stderr.endswith("pip could not install requirements.txt. Its reason is above.\n")
