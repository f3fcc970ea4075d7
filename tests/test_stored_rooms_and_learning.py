"""What 0.1.0 could not store opens too, and goes on: notes, players, lessons, puzzles and rooms."""

import csv
import html
import json
import re
from datetime import UTC, datetime, timedelta
from importlib import import_module
from random import Random
from unittest.mock import ANY

import pytest

from games.rules import Rules, write_row
from games.rules.misfits import misfit
from games.rules.scoring import align
from games.rules.state import Turn
from tests.support.games import token_hash, words
from tests.support.room_pages import LivePage, rows_in, stage_in, step_to_start
from tests.support.stored import (
    BEGUN_PUZZLE,
    RELEASES,
    SOLVED_PUZZLE,
    sit_down,
    site_with,
    tables_in,
    token_of,
)

WITH_ROOMS = [release for release in RELEASES if "games_room" in tables_in(release)]
CODE = {"pegs": "1234", "pinned": "...."}


@pytest.fixture(scope="module", params=WITH_ROOMS, ids=lambda release: release.stem)
def site(request, cluster):
    with site_with(request.param, cluster) as site:
        yield site
        assert "Traceback" not in site.output


def notes_on(page):
    notes = json.loads(html.unescape(re.search(r'data-notes="(.*?)"', page)[1]))
    return {spot: mark for spot, (mark, _stamp) in notes.items()}


def follow(wire, path):
    """The page to which this leads, and so the board on which the next moves are made."""
    while (answer := wire.get(path)).status == 302:
        path = answer.headers["Location"]
    assert answer.status == 200
    wire.game_id = LivePage(path, answer.text).game_id
    return answer


def return_to_room(site, name, *, after=timedelta(0)):
    """Its address, its host and its guest, as if so long had passed since its last move.

    A round ends after a day, so its times are moved, whatever the date is today.
    """
    ((room, key, last_move),) = site.query(
        "SELECT games_room.id, key, last_move_at FROM games_room"
        " JOIN games_seat ON room_id = games_room.id"
        " JOIN games_player ON player_id = games_player.id"
        f" WHERE token_hash = '{token_hash(token_of(f'{name}-host'))}'"
    )
    if isinstance(last_move, str):
        last_move = datetime.fromisoformat(last_move).replace(tzinfo=UTC)
    # Rounded up, it could put a round that has just begun back into its countdown.
    span = f"'{(datetime.now(UTC) - after - last_move) // timedelta(seconds=1)} seconds'"
    moved = f"{{0}} + interval {span}" if site.database_url else f"datetime({{0}}, {span})"
    rounds = f"SELECT id FROM games_round WHERE room_id = {room}"
    for table, columns, which in (
        ("games_room", ["opened_at", "last_move_at"], f"id = {room}"),
        ("games_seat", ["seated_at", "seen_at"], f"room_id = {room}"),
        ("games_round", ["starts_at", "deadline", "ended_at"], f"room_id = {room}"),
        ("games_roundentry", ["ended_at"], f"round_id IN ({rounds})"),
    ):
        changes = ", ".join(f"{column} = {moved.format(column)}" for column in columns)
        site.query(f"UPDATE {table} SET {changes} WHERE {which}")
    host, guest = (sit_down(site, f"{name}-{seat}")[0] for seat in ("host", "guest"))
    return f"/rooms/{key}/", host, guest


def start(host, room):
    host.post(f"{room}start/", htmx=False, step=step_to_start(host.get(room).text))


def is_started(wire, room):
    """On a busy machine the countdown may be over, and the room then leads to a board."""
    page = follow(wire, room).text
    return stage_in(page) == "countdown" or 'data-phase="guessing"' in page


def results(host, room):
    """For each name in a room that has played one round: its result, its rows and its points."""
    lines = csv.DictReader(host.get(f"{room}results.csv").text.splitlines())
    return {
        line["name"]: (line["result"], int(line["rows"]), int(line["points"])) for line in lines
    }


def test_there_is_a_database_with_rooms_to_open():
    assert WITH_ROOMS


def test_the_notes_on_a_game_are_kept_and_added_to(site):
    wire, page = sit_down(site, "noting")
    assert notes_on(page) == {"5": "out", "3": "in", "1:1": "right"}
    wire.move("note", spot="1:1", mark="wrong")
    wire.move("note", spot="6", mark="out")
    assert notes_on(wire.sit_down().page) == {"5": "out", "3": "in", "1:1": "wrong", "6": "out"}
    assert "Solved in 2 rows" in wire.move("confirm", row=2, **CODE).text


def test_each_player_of_a_device_has_their_own_record_and_game(site):
    wire, _page = sit_down(site, "family")
    for name, record, colour in (("Zoë", 3, "blue"), ("Tom", 4, "green"), ("Mum", 2, "red")):
        button = rf'(?s)action="(/players/\d+/switch/)"(?:(?!</form>).)*Play as {name}"'
        wire.post(re.search(button, wire.get("/you/").text)[1], htmx=False)
        assert f"Record {record} rows" in words(wire.get("/records/"))
        assert f"Row 1: {colour}, {colour}, {colour}, {colour}" in wire.sit_down().page
        assert "Solved in 2 rows" in wire.move("confirm", row=2, **CODE).text


def test_a_lesson_goes_on_from_its_row(site):
    wire, _page = sit_down(site, "learning")
    board = wire.post("/lessons/", htmx=False, number=2).headers["Location"]
    assert "Row 2: green, blue, red" in follow(wire, board).text
    answer = wire.move("confirm", row=3, pegs="132", pinned="...")
    assert "Black is the right colour in the right hole" in answer.text


def test_a_solved_puzzle_counts_and_a_begun_one_goes_on(site):
    wire, _page = sit_down(site, "puzzling")
    assert "Solved clean! 2 more like that" in words(wire.get(f"/puzzles/1/{SOLVED_PUZZLE}/"))
    address = wire.get("/puzzles/?level=1").headers["Location"]
    assert address == f"/puzzles/1/{BEGUN_PUZZLE}/"
    page = follow(wire, address).text
    assert "hole 1: yellow" in page
    assert notes_on(page) == {"5@2": "out"}
    answer = wire.post(f"{address}{wire.game_id}/check/", row=0, pegs="433", pinned="...")
    assert "Solved clean!" in answer.text


def test_a_lobby_has_its_players_and_settings_and_starts(site):
    room, otter, fox = return_to_room(site, "lobby")
    lobby = words(fox.get(room))
    assert "5 rounds" in lobby
    assert "Otter Host 🦊 Fox You" in lobby
    start(otter, room)
    assert is_started(fox, room)


def test_a_round_with_a_computer_player_is_played_to_its_end(site):
    room, otter, fox = return_to_room(site, "racing")
    board = follow(otter, room).text
    assert "Row 1: red, green, purple, orange" in board
    news = otter.get(LivePage(room, board).source).text
    assert [rows for _seat, is_own, rows in rows_in(news) if not is_own] == [2, 2]
    assert "Row 2: red, red, blue, blue" in follow(fox, room).text
    otter.move("confirm", row=2, **CODE)
    fox.move("confirm", row=3, **CODE)
    assert stage_in(fox.get(room).text) == "reveal"
    assert '"Computer","careful"' in otter.get(f"{room}results.csv").text
    # The computer's rows were all stored with the round, and differ from one file to the next.
    assert results(otter, room) == {
        "Otter": ("solved", 2, 9),
        "Fox": ("solved", 3, 8),
        "Computer": ("solved", ANY, ANY),
    }


def test_a_finished_match_has_its_podium_and_is_played_again(site):
    room, otter, fox = return_to_room(site, "finished")
    assert "Fox wins!" in words(otter.get(room))
    assert "1 🦊 Fox 1 match won 9 points" in words(otter.get(room))
    assert results(otter, room) == {"Otter": ("solved", 3, 8), "Fox": ("solved", 2, 9)}
    start(otter, room)
    assert is_started(fox, room)


def test_a_codemaker_finishes_the_secret_that_they_had_begun(site):
    room, otter, fox = return_to_room(site, "drafting")
    assert stage_in(fox.get(room).text) == "placing"
    assert "Secret, hole 2: blue" in follow(otter, room).text
    otter.move("confirm-code", row=0, **CODE)
    assert is_started(fox, room)


def test_a_room_that_was_left_in_mid_round_ends_it_and_its_players_keep_their_games(site):
    room, otter, _fox = return_to_room(site, "abandoned", after=timedelta(days=300))
    assert "Open the room again" in otter.get(room).text
    assert results(otter, room)["Fox"] == ("time_up", 2, 0)
    (game,) = set(re.findall(r'href="(/history/[\w-]{36}/)"', otter.get("/history/").text))
    page = otter.get(game).text
    assert "Row 1: red, green, purple, orange" in page
    assert "Secret code: red, blue, green, yellow" in page


def test_a_countdown_leads_to_the_boards(site):
    room, _otter, fox = return_to_room(site, "counting", after=timedelta(seconds=5))
    assert 'data-phase="guessing"' in follow(fox, room).text
    assert "Row 1: red, red" in fox.move("confirm", row=1, pegs="1122", pinned="....").text


def test_a_match_goes_on_from_between_two_rounds(site):
    room, otter, fox = return_to_room(site, "revealing")
    assert stage_in(fox.get(room).text) == "reveal"
    assert results(otter, room) == {"Otter": ("solved", 3, 8), "Fox": ("solved", 2, 9)}
    start(otter, room)
    assert is_started(fox, room)


def test_a_class_keeps_its_lock_and_its_aligned_hints_and_finishes_its_round(site):
    room, otter, fox = return_to_room(site, "class")
    stranger, _page = sit_down(site, "stranger")
    assert "locked" in stranger.post(room, htmx=False, name="Lynx").text
    assert "is-aligned" in follow(fox, room).text
    fox.move("confirm", row=2, **CODE)
    played = results(otter, room)
    assert (played["Fox"], played["Badger"]) == (("solved", 2, 9), ("solved", 1, 10))
    assert played["Heron"] == ("left", 1, 0)
    assert played["Wren"] == ("removed", 1, 0)
    assert site.query("SELECT name FROM games_roundentry WHERE has_aligned_hints") == [("Fox",)]


def test_a_closed_room_opens_with_its_results(site):
    room, otter, fox = return_to_room(site, "closed")
    assert "Fox wins!" in words(fox.get(room))
    page = words(otter.get(f"{room}results/"))
    assert "Played Won Points 🦊 Fox 1 1 9 🦦 Otter 1 0 8" in page
    assert "🦊 Fox 0 /2 🦦 Otter 1 /3" in page
    assert results(otter, room) == {"Otter": ("solved", 3, 8), "Fox": ("solved", 2, 9)}
    named = "SELECT count(*) FROM games_roundentry JOIN games_round ON round_id = games_round.id"
    assert site.query(f"{named} WHERE games_round.ended_at IS NOT NULL AND name = ''") == [(0,)]


def test_a_closed_room_is_opened_again_and_its_results_go_on(site):
    room, otter, fox = return_to_room(site, "closed")
    newcomer, _page = sit_down(site, "newcomer")
    assert newcomer.post(room, htmx=False, name="Lynx").status == 409
    otter.post(f"{room}open/", htmx=False)
    assert newcomer.post(room, htmx=False, name="Lynx").status == 302
    start(otter, room)
    assert is_started(fox, room)


def test_steps_that_were_explained_go_on_from_the_next(site):
    wire, page = sit_down(site, "taught")
    assert "explain-step/?step=2" in page
    assert "explain-step/?step=2" in follow(wire, f"/puzzles/1/{BEGUN_PUZZLE}/").text


@pytest.mark.parametrize("aligned", [False, True])
@pytest.mark.parametrize("repeats", [False, True])
def test_the_upgrade_counts_impossible_guesses_as_the_rules_do(aligned, repeats):
    upgrade = import_module("games.migrations.0022_earlier_results")
    rules, random = Rules(4, 4, repeats=repeats, aligned=aligned), Random(1)
    for _game in range(100):
        secret, *guesses = (tuple(random.choices(rules.palette, k=4)) for _row in range(4))
        turns = [Turn(guess, align(secret, guess)) for guess in guesses]
        wrong = [misfit(rules, turn.guess, turns[:row]) for row, turn in enumerate(turns)]
        written = write_row(secret), list(map(write_row, guesses))
        counted = upgrade.count_impossible(*written, aligned=aligned, distinct=not repeats)
        assert counted == len(wrong) - wrong.count(None)


def test_an_old_room_gets_a_host_and_an_old_race_with_the_computer_outlasts_the_next(cluster):
    site = site_with(WITH_ROOMS[0], cluster)
    ((race,),) = site.query(
        "SELECT room_id FROM games_seat WHERE strength <> '' ORDER BY 1 LIMIT 1"
    )
    site.query(f"UPDATE games_seat SET strength = 'expert' WHERE room_id = {race} AND name = 'Fox'")
    site.query("UPDATE games_room SET is_closed = true, host_id = NULL")
    with site:
        assert site.query("SELECT id FROM games_room WHERE host_id IS NULL") == []
        room, otter, _fox = return_to_room(site, "racing")
        assert otter.post("/rooms/", htmx=False, computer="on").status == 302
        assert otter.get(f"{room}results/").status == 200
        assert room in otter.get("/together/").text
