"""The package, installed into a new environment outside the checkout, from this working tree."""

import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.support.http import Remote
from tests.support.server import ROOT, Server, environment

pytestmark = pytest.mark.installs

PIP = ("-m", "pip", "--quiet", "--disable-pip-version-check")


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, **options)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A copy with all in one commit, so that what is not committed yet is tested too."""
    copy = tmp_path_factory.mktemp("source") / "mastermind"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist"))
    git = ("git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.com")
    run(*git, "init", "--quiet")
    run(*git, "add", ".")
    run(*git, "commit", "--quiet", "--no-gpg-sign", "--no-verify", "--message=All")
    return copy


def as_wheel(repository, folder):
    run(sys.executable, *PIP, "wheel", "--no-deps", "--wheel-dir", folder, repository)
    (wheel,) = folder.glob("mastermind-*.whl")
    return f"{wheel}[postgres]"


def from_git(repository, folder):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, from_git])
def test_the_mastermind_command_serves_a_game(repository, tmp_path, package):
    venv.create(tmp_path / "venv", with_pip=True)
    tools = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pins = ("--constraint", ROOT / "requirements.txt")
    run(tools / "python", *PIP, "install", "--no-compile", *pins, package(repository, tmp_path))

    site = Server(tmp_path / "data", PATH=str(tools))  # so with no gettext
    site.command = (tools / "mastermind",)
    with site:
        player = Remote(site.url).sit_down()
        assert "Row 1:" in player.move("confirm", row=1, pegs="1122", pinned="....").text
        assert "The coach suggests" in player.move("suggest").text
        page = player.get("/", **{"Accept-Language": "it"}).text
        assert "Introduci il codice" in page
        files = set(re.findall(r'"(/static/[^"#]+)', page))
        assert {Path(name).suffix for name in files} == {".css", ".js", ".png", ".svg"}
        assert {player.get(file).status for file in files} == {200}
        assert 'class="masthead"' in player.get("/accounts/login/").text

        first_start = site.output
        site.kill()
        site.start()
        assert "Row 1: red, red, blue, blue" in player.get("/").text
        for work in ("Bringing the database up to date", "Collecting the static files"):
            assert (first_start.count(work), site.output.count(work)) == (1, 1)

    elsewhere = {"cwd": tmp_path, "env": environment(tmp_path / "data")}
    solved = subprocess.check_output([tools / "mastermind", "solve", "1122:1,0"], **elsewhere)
    assert b"Codes left: 256" in solved
    if package is as_wheel:
        run(tools / "python", "-c", "import psycopg", **elsewhere)
