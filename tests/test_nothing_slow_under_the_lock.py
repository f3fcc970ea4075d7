"""The solver and the hashing of passwords never run inside a transaction."""

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.db import connection

from games import coach
from games.modes.rooms import computers
from tests.support import rooms
from tests.support.games import PASSWORD, Guest, win
from tests.support.puzzles import Tab

NEW = {"password1": "six pegs in a row", "password2": "six pegs in a row"}


@pytest.fixture
def locked(transactional_db, monkeypatch):
    """For each piece of slow work, whether a transaction was open."""
    calls = []

    def watch(owner, name):
        work = getattr(owner, name)

        def watched(*arguments):
            calls.append(connection.in_atomic_block)
            return work(*arguments)

        monkeypatch.setattr(owner, name, watched)

    watch(coach, "_ask")
    watch(MD5PasswordHasher, "encode")
    return calls


def check(locked, *steps):
    for number, step in enumerate(steps):
        for remembered in vars(coach).values():
            if hasattr(remembered, "cache_clear"):
                remembered.cache_clear()
        locked.clear()
        assert step().status_code < 400
        assert set(locked) == {False}, f"step {number}"


def test_the_coach_and_the_review(locked):
    guest = Guest()
    guest.deal()
    check(
        locked,
        lambda: guest.move("codes-left"),
        lambda: guest.confirm("1122") and guest.get(f"/board/{guest.game.pk}/codes-left/1/"),
        lambda: guest.move("suggest"),
        lambda: guest.move("check-row"),
        lambda: guest.move("explain-step"),
        lambda: guest.get("/"),
        lambda: guest.move("give-up") and guest.move("review"),
    )


def test_puzzles(locked):
    guest = Guest()
    tab = Tab(guest)
    check(
        locked,
        lambda: guest.get("/puzzles/?level=1"),
        lambda: guest.get("/puzzles/today/"),
        lambda: guest.get("/puzzles/sheet/?seed=1"),
        tab.look,
        lambda: tab.check("1111"),
        lambda: tab.step(1),
        tab.look,
        lambda: tab.move("give-up"),
    )


def test_progress_analysis_and_practice(locked):
    guest = Guest()
    game = guest.game = win(guest.token, 2)
    check(
        locked,
        lambda: guest.post("/you/progress/", {"rules": game.rules.key}),
        lambda: guest.post("/practice/blunders/"),
        lambda: guest.post(f"/practice/from/{game.pk}/", {"row": 2}),
        lambda: guest.post("/practice/", {"rows": "1122:1,0"}),
        lambda: guest.get("/analysis/", {"rows": "1122:1,1", "step": 2}),
    )


def test_a_visit_to_the_leaderboards(locked, ann):
    win(ann, 2)
    check(locked, lambda: Guest().get("/leaderboards/"))


def test_the_computers_guesses(locked):
    guest = Guest()

    def answer(pins, row):
        return guest.move("confirm-hints", game_id=guest.game_on_board.pk, row=row, pins=pins)

    check(
        locked,
        lambda: guest.post("/new/", {"type": "mini", "players": 0}),
        lambda: answer("bw", row=1),
        lambda: answer("bbbb", row=2),
        lambda: guest.move("next", game_id=guest.game_on_board.pk),
    )


@pytest.mark.parametrize("way", ["race", "drawn", "placed"])
def test_a_rooms_computer_players(locked, way):
    host, _other = rooms.gather(2, way="race" if way == "race" else "class")
    for strength in ("careless", "careful", "expert"):
        rooms.add_computer(host.seat, strength)
    if way == "race":
        check(locked, lambda: host.press("start"))
        return
    host.press("start")
    code = {
        "game_id": host.room.round.codemakers_game_id,
        "row": 0,
        "pegs": "1234",
        "pinned": "....",
    }
    check(
        locked, lambda: host.press("draw") if way == "drawn" else host.move("confirm-code", **code)
    )


@pytest.mark.parametrize("button", ["start", "draw"])
def test_a_computer_player_added_while_the_others_think_waits_a_round(locked, monkeypatch, button):
    host, _other = rooms.gather(2, way="race" if button == "start" else "class")
    first, play_in_advance = rooms.add_computer(host.seat), computers.play_in_advance
    if button == "draw":
        host.press("start")

    def with_one_more(room, secret):
        computer_games = play_in_advance(room, secret)
        rooms.add_computer(host.seat, "expert")
        return computer_games

    monkeypatch.setattr(computers, "play_in_advance", with_one_more)
    check(locked, lambda: host.press(button))
    assert host.room.round.entries.exclude(seat__strength="").get().seat == first


def test_a_press_that_starts_nothing_sets_no_computer_player_thinking(locked):
    host, other = rooms.gather(2)
    rooms.add_computer(host.seat)
    other.press("start"), other.press("draw"), host.press("draw"), host.press("start", step=99)
    assert locked == []
    host.press("start")
    assert locked


def test_the_account_pages(locked):
    guest = Guest()
    guest.deal()
    check(
        locked,
        guest.sign_up,
        Guest().sign_in,
        lambda: guest.post("/accounts/email/", {"email": "a@example.com", "password": PASSWORD}),
        lambda: guest.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW}),
        lambda: guest.post("/accounts/delete/", {"password": NEW["password1"]}),
    )


def test_the_admin(locked, admin_client, ann):
    check(
        locked,
        lambda: admin_client.post(f"/admin/accounts/user/{ann.pk}/password/", NEW),
        lambda: admin_client.post("/admin/accounts/user/add/", {"username": "bob", **NEW}),
    )
    assert Guest().sign_in("bob", NEW["password1"]).status_code == 302
