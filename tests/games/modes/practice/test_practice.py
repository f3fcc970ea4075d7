import json
import re

import pytest

from games import coach, limits, moves, slow
from games.models import Game, Guess, RateLimitCount, RowReview
from games.modes.practice.models import PracticeGame
from games.rules import Pin, Rules
from games.rules.codemaker import Answer
from mastermind_site.accounts import download
from records.models import LeaderboardEntry, Record
from tests.support import rooms
from tests.support.games import (
    Guest,
    confirm_hints,
    fresh,
    guesses,
    hide,
    play_rows,
    status_of,
    words,
)

EXAMPLE = ("1122", "1344", "3526", "1144", "3662", "3632")
SEVEN = {"3632", "3662", "4562", "4625", "5532", "6425", "6623"}
HTMX = {"HX-Request": "true"}


@pytest.fixture
def game(guest):
    return play_rows(guest.deal("3632"), *EXAMPLE)


def begun(guest, answer):
    guest.game = Game.objects.get(pk=answer.url.split("/")[2])
    return guest.game


def try_again(guest, game, row=4):
    return begun(guest, guest.post(f"/practice/from/{game.pk}/", {"row": row}))


def play(guest, pegs, row=4):
    """What the status line fetches after that row."""
    answer = guest.confirm(pegs, row=row, stamp=1)
    return guest.get(re.search(r'hx-get="(/practice/.*?)"', answer.text)[1], headers=HTMX)


def blunders(guest):
    while "Look through" in (page := guest.get("/learn/")).text:
        guest.post("/practice/blunders/")
    return re.findall(r"<strong>(Row \d+.*?)</strong>", page.text)


def test_a_row_is_tried_again_with_any_of_the_codes_that_fitted(guest, game):
    secrets = set()
    while len(secrets) < len(SEVEN) and PracticeGame.objects.count() < 200:
        practice = try_again(guest, game)
        assert guesses(practice) == list(EXAMPLE[:3])
        secrets.add(moves.give_up(game=practice).secret)
    assert secrets == SEVEN


def test_asking_again_before_a_row_is_played_gives_the_same_game(guest, game):
    first = try_again(guest, game)
    assert (try_again(guest, game), try_again(guest, game, 3) == first) == (first, False)


def test_each_row_is_marked_as_it_is_played_and_no_move_waits_for_that(guest, game, monkeypatch):
    practice = try_again(guest, game)
    assert "What would you play in row 4?" in status_of(guest.get(practice.get_absolute_url()))
    marked = play(guest, "1144")
    assert "Row 4 cost you most of a row. It overlooks" in marked.text
    assert re.findall(r'#marker-(\d)">\s*<i class="mark" data-mark="(\w+)', marked.text) == [
        ("4", "blunder")
    ]
    page = guest.get(practice.get_absolute_url())
    assert ("white. Blunder" in page.text, "most of a row" in status_of(page)) == (True, True)
    monkeypatch.delattr(coach, "_ask")
    assert "Solved in 5 rows" in status_of(guest.confirm(practice.secret, row=5, stamp=1))


def test_a_new_mark_is_a_coach_request_and_past_the_limit_the_game_goes_on_unmarked(guest, game):
    practice = try_again(guest, game)
    RateLimitCount.objects.update(count=limits.COACH_REQUESTS.times - 1)
    assert play(guest, "1144").status_code == 200
    assert guest.get(f"{practice.get_absolute_url()}marks/4/").status_code == 200
    assert play(guest, "1155", row=5).status_code == 429
    assert "Row 6, hole 1: empty" in guest.get(practice.get_absolute_url()).text
    assert list(RowReview.objects.by_row(practice)) == [4]


def test_the_board_opens_unmarked_when_the_solvers_queue_is_full(guest, game, monkeypatch):
    def is_full(queue):
        raise slow.QueueIsFull(queue.name)

    practice = try_again(guest, game)
    play_rows(practice, "1144")
    monkeypatch.setattr(slow, "wait_for_turn", is_full)
    assert "Row 5, hole 1: empty" in guest.get(practice.get_absolute_url()).text
    assert not RowReview.objects.by_row(practice)


def test_practice_counts_for_nothing(guest, game):
    def counted():
        stored = [list(model.objects.values()) for model in (Record, LeaderboardEntry)]
        return stored, words(guest.get("/you/")), words(guest.get("/history/"))

    before, practice = counted(), try_again(guest, game, 1)
    play_rows(practice, practice.secret)
    assert (fresh(practice).outcome, counted()) == ("won", before)


def test_learn_offers_the_latest_blunders_and_ticks_off_one_that_is_played_well(guest, game):
    assert blunders(guest) == ["Row 4"]
    try_again(guest, game)
    play(guest, "1144")
    play(guest, "1462", row=5)
    assert blunders(guest) == ["Row 4"]
    try_again(guest, game)
    guest.confirm("1462", row=4, stamp=1)  # and the page is left before its mark comes
    assert blunders(guest) == ["Row 4 · Done"]
    play_rows(guest.deal(), *["1122"] * 7, "1234")
    assert blunders(guest) == [f"Row {row}" for row in range(2, 7)]


def test_the_blunders_of_a_game_for_two_may_be_the_other_players(guest):
    game = hide(guest.start_match(), "3632")
    for row in (1, 2):
        guest.confirm("1122", row=row, stamp=row)
        confirm_hints(game=fresh(game), answer=Answer(row, (Pin.BLACK,)))
    assert moves.give_up(game=fresh(game)).rows_used == 2
    assert blunders(guest) == []


def test_learn_stops_asking_for_marks_that_cannot_be_stored(guest, game, monkeypatch):
    def asks_again():
        return "load delay" in guest.post("/practice/blunders/", headers=HTMX).text

    for _game in range(2):
        play_rows(guest.deal(), "1234")
    assert asks_again()
    monkeypatch.setattr(RowReview.objects, "bulk_create", lambda rows, **options: [])
    assert not asks_again()


def test_the_download_says_which_rows_were_given(guest, game):
    practice = try_again(guest, game)
    data = json.loads("".join(download.json_pieces(game.player)))
    told = {one["id"]: one["practice"] for one in data["games"]}
    assert told[str(practice.pk)] == {"given_rows": 3, "from_game": str(game.pk), "symbols": ""}
    assert told[str(game.pk)] is None


@pytest.mark.parametrize("row", [0, 7, "x", 10**30])
def test_a_row_that_was_not_played_cannot_be_tried_again(guest, game, row):
    assert guest.post(f"/practice/from/{game.pk}/", {"row": row}).status_code in (400, 404)


def test_nothing_of_a_rooms_open_round_can_be_tried_again_or_offered(guest):
    seat, _rival = rooms.open_room(guest.token, None)
    rooms.start(seat, "3632")
    game = moves.give_up(game=play_rows(rooms.game_of(seat), *EXAMPLE[:5]))
    assert guest.post(f"/practice/from/{game.pk}/", {"row": 5}).status_code == 404
    assert guest.post(f"/games/{game.pk}/review/").status_code == 404
    assert (blunders(guest), "/analysis/?" in guest.get(f"/history/{game.pk}/").text) == ([], False)


def test_any_position_can_be_played_on_even_by_a_newcomer(db):
    guest = Guest()
    fields = {"rules": "4x6x4-aligned", "rows": "1122:b... 3333:.... 4444:.... 5555:.... 6666:.bbb"}
    game = begun(guest, guest.post("/practice/", fields))
    assert (game.rules, game.secret, game.rows_used) == (Rules(4, 6, 12, aligned=True), "1666", 5)
    assert "Row 6, hole 1: empty" in guest.get(game.get_absolute_url()).text


def test_pasted_rows_are_played_on_in_their_own_symbols(guest):
    game = begun(guest, guest.post("/practice/", {"rows": "RGBY 1,2", "symbols": "RGBYOP"}))
    page = guest.get(game.get_absolute_url()).text
    assert ("Row 1: R, G, B, Y." in page, "?symbols=RGBYOP" in page) == (True, True)
    assert "Row 2: R, R, R, R." in guest.confirm("1111", row=2, stamp=1).text


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("1234:4,0", "One of these rows is the code"),
        ("1234:3,1", "No code fits these rows"),
        ("1122:1,0 " * 12, "A game has at most 12 rows"),
    ],
)
def test_a_position_with_nothing_to_play_says_why(guest, rows, said):
    assert status_of(guest.post("/practice/", {"rows": rows}, follow=True)).startswith(said)
    assert not Guess.objects.exists()
