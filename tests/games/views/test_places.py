import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games.models import Game, Player
from games.moves.reviews import review_rows
from games.rules import Rules
from tests.support import pages, rooms
from tests.support.forms import post_forms
from tests.support.games import Guest, deal, play_rows, start_match, win, words
from tests.support.others import follow_to_game, send_challenge, set_clock, start_daily, take_up

PLACES = ("/play/", "/together/", "/learn/", "/you/")


def links(response):
    found = re.findall(
        r'<a [^>]*href="(/[^"#]*)|<form (?![^>]*method)[^>]*action="(.+?)"', response.text
    )
    return {unescape(link or action) for link, action in found}


@pytest.mark.parametrize("who", ["newcomer", "guest", "user"])
def test_every_link_on_the_four_places_leads_somewhere(guest, ann, who):
    if who == "user":
        guest.force_login(ann)
    if who != "newcomer":
        pages.fill(ann if who == "user" else guest.token)
        guest.add_player("Fox")
    found = set().union(*(links(guest.get(place)) for place in PLACES))
    assert found >= {*PLACES, "/new/", "/challenges/", "/help/", "/players/add/"}
    assert [link for link in found if guest.get(link, follow=True).status_code != 200] == []


@pytest.mark.parametrize("page", ["/", *PLACES, "/settings/", "/history/"])
def test_the_four_places_can_be_reached_from_every_page(guest, page):
    assert links(guest.get(page)) >= {*PLACES}


def test_play_leads_to_every_unfinished_game(guest, ann, monkeypatch):
    set_aside = play_rows(deal(ann), "5555")
    play_rows(guest.deal(), "1122", "3344")
    guest.sign_in()
    waiting = [set_aside, take_up(send_challenge(Guest()), friend=guest).game]
    waiting.append(follow_to_game(guest, guest.post("/challenges/", {"type": "mini"})))
    with monkeypatch.context() as earlier:
        set_clock(earlier, "2023-03-26T12:00+00:00")
        waiting.append(start_daily(guest))
    waiting.append(start_daily(guest))

    page = guest.get("/play/")
    assert "mini 4 · row 3 of 10" in words(page)
    forms = [form for form in post_forms(page.text, "/play/") if form.action.endswith("/resume/")]
    boards = [guest.post(*form, follow=True).text for form in forms]
    shown = {re.search(r'data-game="(.+?)"', board)[1] for board in boards}
    assert shown == {str(game.pk) for game in waiting}


def test_play_takes_as_many_queries_for_many_unfinished_games_as_for_one(guest, ann):
    start_match(ann)
    counts = []
    for _match in range(3):
        other = Guest()
        other.start_match()
        other.sign_in()
        with CaptureQueriesContext(connection) as queries:
            other.get("/play/")
        counts.append(len(queries))
    assert (Game.objects.set_aside().count(), len(set(counts))) == (3, 1)


@pytest.mark.parametrize("game", ["match", "draft"])
def test_a_secret_that_is_being_placed_shows_in_no_place(guest, game):
    if game == "match":
        guest.start_match()
    else:
        follow_to_game(guest, guest.post("/challenges/", {"type": "mini", "repeats": "on"}))

    def pegs_and_labels():
        shown = "".join(guest.get(place).text for place in PLACES)
        return re.findall(r'data-peg=".*?"|aria-label=".*?"', shown)

    before = pegs_and_labels()
    assert "6543" in guest.place("6543", row=0, pinned="65..").text
    assert pegs_and_labels() == before
    assert "hiding the code" in words(guest.get("/play/"))


def next_steps(guest):
    """The one main button of each place, with what stands over it."""
    pages = [guest.get(place).text for place in PLACES]
    assert [len(re.findall(r'class="(?:button )?main"', page)) for page in pages] == [1] * 4
    steps = (re.search(r'(?s)next-step.*?>(.*?main".*?)</(?:a|button)>', page) for page in pages)
    return [" ".join(strip_tags(step[1]).split()) for step in steps]


def test_each_place_has_one_next_step_which_fits_the_player(guest):
    play, together, learn, you = next_steps(guest)
    assert (play, you) == ("mini 4 · row 1 of 10 Start", "Guest No finished games yet Play a game")
    assert (together.endswith("Open a room"), learn.endswith("Start lesson 1")) == (True, True)

    for _game in range(3):
        win(guest.token, 1, Rules(3, 5))
    rooms.open_room(None)
    play, together, learn, you = next_steps(guest)
    assert play == "Daily game · nano 3 The same code for everyone. Start"
    assert (together.endswith("1 player Join"), you.endswith("Take a name")) == (True, True)
    assert learn.endswith("Solve a puzzle")

    review_rows(play_rows(guest.deal(), "1122", "1122", "1234"))
    play_rows(guest.deal(), "1122")
    rooms.open_room(guest.token)
    Player.objects.filter(games=guest.game).update(name="Fox")
    play, together, learn, you = next_steps(guest)
    assert (play, you) == ("mini 4 · row 2 of 10 Continue", "F Fox Review your last game")
    assert together.endswith("Go to the room")
    assert learn.startswith("Find a better row 2")
