import re
import uuid

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support import rooms
from tests.support.games import everything_stored, words
from tests.support.room_pages import LivePage

every_page = pytest.mark.parametrize("page", ["room", "board", "screen"])
pytestmark = pytest.mark.django_db


def watching(page, people=4):
    """A browser that is up to date on that page, and someone who is still playing."""
    watcher, *others = rooms.gather(people, clock="none")
    rooms.start(watcher.seat)
    if page == "room":
        watcher.play("1234")
    assert watcher.news(page).text.count('id="rival-') == people
    return watcher, others[-1]


@every_page
def test_no_news_is_an_empty_answer_and_writes_nothing(page):
    watcher, other = watching(page)
    other.place("12..", stamp=1)
    before = everything_stored()
    answer = watcher.news(page)
    assert (answer.status_code, answer.content, everything_stored()) == (204, b"", before)


def test_presence_is_written_at_most_once_in_20_seconds_and_is_no_news():
    watcher, other = watching("board")
    other.news("board")
    written = []
    for seconds in (0, 21, 0, 5, 16):
        rooms.pass_time(watcher.seat, seconds)
        before = everything_stored()
        assert watcher.news("board").status_code == 204
        written.append(
            [table for table, rows in everything_stored().items() if rows != before[table]]
        )
    assert written == [[], ["games.Seat"], [], [], ["games.Seat"]]
    assert other.news("board").status_code == 204


@every_page
def test_a_new_row_brings_only_that_seat_with_as_many_queries_for_4_as_for_40(page):
    def costs(people):
        watcher, other = watching(page, people)
        with CaptureQueriesContext(connection) as for_the_row:
            other.confirm("1356")
        counts = [len(for_the_row)]
        with CaptureQueriesContext(connection) as for_the_news:
            news = watcher.news(page)
        assert re.findall(r'id="rival-(\d+)', news.text) == [str(other.seat.pk)]
        assert ("row 1, 1 black, 1 white" in news.text, len(news.content) < 2000) == (True, True)
        counts.append(len(for_the_news))
        assert watcher.news(page).status_code == 204
        return counts

    assert costs(4) == costs(40)


def test_a_screen_reader_is_given_a_rivals_finish_and_not_each_row():
    watcher, other = watching("board")
    other.play("5555")
    assert "data-finish" not in watcher.news("board").text
    other.play("1234")
    assert 'data-finish="Heron solved it in 2 rows."' in watcher.news("board").text


def test_the_big_screen_hears_who_joins_and_takes_no_seat(three):
    screen = rooms.Member()
    screen.seat = three[0].seat
    assert "Wren" in screen.open("screen/").text
    screen.news("screen")
    rooms.Member().join(screen.room, "Zoë")
    assert "4 players" in screen.news("screen").text


@pytest.mark.parametrize("seen", ["", "nonsense", "{layout}:x", "{layout}:99999", "{layout}:-1"])
def test_a_page_that_is_lost_gets_everything(seen):
    watcher, _other = watching("board")
    watcher.seen = seen.format(layout=watcher.seen.partition(":")[0])
    assert watcher.news("board").text.count('id="rival-') == 4


def test_news_of_no_room_is_a_404(guest):
    assert guest.get(f"/rooms/news/{uuid.uuid4()}/", {"page": "screen"}).status_code == 404


def test_a_tab_stays_its_players_when_the_device_switches_to_another(racing):
    host, fox, _wren = racing
    board_asks = LivePage("", fox.open().text).source
    fox.switch_to(fox.add_player("Sis"))
    assert "Mastermind-Go" not in fox.get(board_asks)

    host.press("end")
    room = fox.get(fox.get(board_asks)["Mastermind-Go"])
    assert "Fox You" in words(room)
    rooms.start(host.seat)
    assert fox.get(LivePage("", room.text).source)["Mastermind-Go"] == fox.game.get_absolute_url()
    assert "Your name" in words(fox.open())
