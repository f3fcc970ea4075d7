import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from games import moves
from games.rules import Rules
from records.models import Record
from tests.support.games import Guest, Lineup, hide, play_rows, status_of, win, words


@pytest.mark.parametrize(
    ("url", "text"),
    [
        ("/records/", "No records yet"),
        ("/history/", "No finished games yet"),
        ("/you/", "No finished games yet"),
    ],
)
def test_each_page_has_an_empty_state_and_shows_nobody_elses_games(guest, url, text):
    win(Guest().token, 2)
    assert text in guest.get(url).text
    play_rows(guest.deal(), "5555")
    assert text in guest.get(url).text


def test_a_record_leads_to_its_game(guest):
    game = win(guest.token, 3, Rules(5, 9, 8, empty=True))
    page = guest.get("/records/")
    assert "super 5 · hard · extra colour · empty hole" in words(page)
    assert "3 rows" in words(page)
    assert f'href="/history/{game.pk}/"' in page.text


def test_you_says_why_a_win_is_not_the_record_or_why_there_is_none(guest):
    win(guest.token, 2)
    assert "set none" not in words(guest.get("/you/"))
    Record.objects.all().delete()
    page = words(guest.get("/you/"))
    assert "You have no record here. Daily games" in page
    assert "is not the record" not in page
    win(guest.token, 3)
    assert "Your best win here is not the record. Daily games" in words(guest.get("/you/"))


def test_only_a_new_record_is_celebrated(guest):
    said = []
    for rows in (3, 3, 2):
        win(guest.token, rows)
        said.append("New record!" in status_of(guest.get("/")))
    assert said == [True, False, True]
    assert "The record was 3." in words(guest.get("/"))


def test_history_is_paged_newest_first(guest):
    games = [str(moves.give_up(game=guest.deal()).pk) for _ in range(22)][::-1]

    def listed(page):
        return re.findall(r"/history/(.{36})/", guest.get("/history/", {"page": page}).text)

    assert (listed(1), listed(2)) == (games[:20], games[20:])
    assert (listed("x"), listed(10**30)) == (games[:20], games[20:])


def test_only_ones_own_finished_games_have_a_page(guest):
    for game in (guest.deal(), win(Guest().token, 1)):
        assert guest.get(f"/history/{game.pk}/").status_code == 404


def test_statistics_count_games_wins_and_rows_and_draw_them(guest):
    for rows in (2, 2, 5):
        win(guest.token, rows)
    moves.give_up(game=guest.deal())
    play_rows(moves.open_shield(game=guest.deal()), "1234")
    win(guest.token, 1, Rules(3, 5))
    assert "nano 3 Record ★ 1 Games 1 Wins 1 Rows per win 1.0" in words(guest.get("/you/"))
    page = guest.get("/you/", {"rules": "4x6x10"})
    assert "mini 4 Record ★ 2 Games 5 Wins 3 Rows per win 3.0" in words(page)
    heights = [int(height) for height in re.findall(r'<rect [^>]*height="(\d+)%"', page.text)]
    assert heights == [0, 100, 0, 0, 50, 0, 0, 0, 0, 0, 50, 50]
    assert page.text.count("Secret code: red, red, red, red") == 3
    assert guest.get("/you/", {"rules": "6x9x10"}).status_code == 404


@pytest.mark.parametrize("url", ["/records/", "/history/", "/play/", "/learn/"])
def test_the_pages_take_as_many_queries_for_many_games_as_for_one(guest, url):
    counts = []
    for rules in (Rules(4, 6), Rules(4, 7), Rules(4, 6, 12)):
        win(guest.token, 1, rules)
        game = play_rows(hide(guest.start_match(rules=rules, auto_score=True)), "1234")
        guest.post("/new/", {"type": "mini", "abandon": game.pk})
        with CaptureQueriesContext(connection) as queries:
            guest.get(url)
        counts.append(len(queries))
    assert len(set(counts)) == 1


@pytest.mark.parametrize(
    "name", ['<i x="y">&amp;', "=1+1", "李小龍", "محمد", "%(name)s {{ 1 }}", "👩‍👧"]
)
def test_a_name_stays_text_on_every_page(guest, admin_client, name):
    game = guest.start_match(lineup=Lineup(f"{name}!", name, 2))
    pages = [guest.get("/"), guest.send_row("confirm-code", "1234", row=0), guest.move("ready")]
    pages += [guest.confirm("1234"), guest.move("confirm-hints", row=1)]
    pages += map(guest.get, ["/", "/new/", "/records/", "/history/", f"/history/{game.pk}/"])
    pages += map(
        admin_client.get, ["/admin/records/record/", f"/admin/games/game/{game.pk}/change/"]
    )
    for page in pages:
        assert escape(name) in page.text
        assert "<i x=" not in page.text
