"""The package, installed into a new environment outside the checkout, from this working tree."""

import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.support.games import words
from tests.support.puzzles import moves_on
from tests.support.room_pages import LivePage, fill_room, stage_in, step_to_start
from tests.support.server import ROOT, Server, environment, wait_until
from tests.support.wire import Wire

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


def board_in(room, wire):
    """Go to the board that the room has for this player."""
    board = wire.get(room).headers["Location"]
    wait_until(lambda: not LivePage(board, wire.get(board).text).starts_in)
    wire.game_id = LivePage(board, wire.get(board).text).game_id
    return wire


def start_a_round(host, guest):
    """The host sets the code 1234. Returns the room's address."""
    room = fill_room(host, guest, way="class", rounds_wanted=1)
    host.post(f"{room}start/", htmx=False, step=step_to_start(host.get(room).text))
    board_in(room, host).move("confirm-code", row=0, pegs="1234", pinned="....")
    return room


def finish_the_round(room, host, guest):
    board_in(room, guest).move("confirm", row=1, pegs="1122", pinned="....")
    news = host.get(LivePage(room, host.get(room).text).source)
    assert "Player 2: row 1" in news.text
    guest.move("confirm", row=2, pegs="1234", pinned="....")
    for wire in (host, guest):
        page = wire.get(room)
        assert (stage_in(page.text), "Player 2 ✓ 2 rows" in words(page)) == ("podium", True)


def solve_a_puzzle(player):
    moves = moves_on(player.follow(player.get("/puzzles/1/412.00-154.01-155.10/")))
    assert "Solved clean!" in player.post(f"{moves}check/", row=0, pegs="335", pinned="...").text


@pytest.mark.parametrize("package", [as_wheel, from_git])
def test_the_mastermind_command_serves_a_game_a_room_and_a_puzzle(repository, tmp_path, package):
    venv.create(tmp_path / "venv")  # Our own pip fills it, which is quicker than giving it one.
    tools = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pins = ("--constraint", ROOT / "requirements.txt")
    install = ("--python", tmp_path / "venv", "install", "--no-compile", *pins)
    run(sys.executable, *PIP, *install, package(repository, tmp_path))

    site = Server(tmp_path / "data", PATH=str(tools))  # so with no gettext
    site.command = (tools / "mastermind",)
    with site:
        host, guest = Wire(site), Wire(site)
        room = start_a_round(host, guest)  # First, so that its countdown costs no time.

        player = Wire(site).sit_down()
        assert "Row 1:" in player.move("confirm", row=1, pegs="1122", pinned="....").text
        assert "The coach suggests" in player.move("suggest").text
        page = player.get("/", {"Accept-Language": "it"}).text
        assert "Introduci il codice" in page
        files = set(re.findall(r'"(/static/[^"#]+)', page))
        assert {Path(name).suffix for name in files} == {".css", ".js", ".png", ".svg"}
        assert {player.get(file).status for file in files} == {200}
        assert 'class="masthead"' in player.get("/accounts/login/").text
        solve_a_puzzle(player)

        first_start = site.output
        site.kill()
        site.start()
        assert "Row 1: red, red, blue, blue" in player.get("/").text
        for work in ("Bringing the database up to date", "Collecting the static files"):
            assert (first_start.count(work), site.output.count(work)) == (1, 1)

        finish_the_round(room, host, guest)

    elsewhere = {"cwd": tmp_path, "env": environment(tmp_path / "data")}
    solved = subprocess.check_output([tools / "mastermind", "solve", "1122:1,0"], **elsewhere)
    assert b"Codes left: 256" in solved
    told = subprocess.check_output([tools / "mastermind", "--version"], text=True, **elsewhere)
    assert list((tmp_path / "venv").rglob(f"mastermind-{told.strip()}.dist-info"))
    if package is as_wheel:
        run(tools / "python", "-c", "import psycopg", **elsewhere)
