import re
import time
import uuid
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Player
from games.modes.rooms import seating
from games.modes.rooms.models import AWAY_AFTER, PRESENCE_EVERY, QUIET_AFTER, Room, Round, Seat
from games.news import LONGEST_WAIT_SECONDS, MAY_WAIT, WAIT_HEADER, WAITED, Ticket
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


def test_presence_is_written_at_most_once_in_25_seconds_and_is_no_news():
    watcher, other = watching("board")
    other.news("board")
    written = []
    for seconds in (0, 26, 0, 5, 21):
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


def ticket_for(member, page):
    answer = member.get(f"/rooms/news/{member.room.token}/", {"page": page}, **{MAY_WAIT: True})
    return Ticket.read(answer.get(WAIT_HEADER, ""))


def test_only_a_server_that_can_hold_a_request_gives_a_ticket(three):
    host = three[0]
    assert WAIT_HEADER not in host.news()
    assert ticket_for(host, "room").version == str(host.room.version)


def test_a_page_that_is_sent_elsewhere_gets_no_ticket(racing):
    assert ticket_for(racing[0], "room") is None


@pytest.mark.parametrize("page", ["room", "screen"])
def test_a_wait_ends_when_its_seat_must_show_that_it_is_here(three, page):
    rooms.pass_time(three[0].seat, 5)
    due = rooms.fresh(three[0].seat).seen_at + PRESENCE_EVERY
    assert ticket_for(three[0], page).until == due.timestamp()


def test_a_team_shows_more_often_that_it_is_here_but_not_in_the_lobby(db):
    (host,) = rooms.gather(1, way="team")
    waits = []
    for change in (rooms.arrive, rooms.start):
        change(host.seat)
        waits.append(ticket_for(host, "screen").until - rooms.fresh(host.seat).seen_at.timestamp())
    assert waits == pytest.approx([25, 10], abs=0.001)


def test_a_page_at_the_door_waits_for_as_long_as_a_ticket_lasts(three):
    host, fox, _wren = three
    Seat.objects.filter(pk=fox.seat.pk).update(status="removed")
    rooms.pass_time(host.seat, PRESENCE_EVERY)
    earliest = time.time() + LONGEST_WAIT_SECONDS
    assert earliest <= ticket_for(fox, "door").until <= time.time() + LONGEST_WAIT_SECONDS


class WithTickets:
    """Asks as a page does under `serve`."""

    def __init__(self, member, page):
        self.member, self.ticket = member, ""
        self.address = f"/rooms/news/{member.room.token}/"
        self.asked = {"page": page, "game": member.game.pk if page == "board" else "", "seen": ""}
        self.seat = member.seat
        self.ask()

    def ask(self, *, with_ticket=True):
        server = {MAY_WAIT: True}
        if with_ticket and self.ticket:
            latest = str(rooms.room_of(self.seat).version)
            server[WAITED] = Ticket.read(self.ticket)._replace(version=latest)
        with CaptureQueriesContext(connection) as self.queries:
            answer = self.member.get(self.address, self.asked, **server)
        if with_ticket:
            self.asked["seen"], self.ticket = answer["Mastermind-Seen"], answer.get(WAIT_HEADER)
        return answer


@every_page
def test_a_ticket_brings_the_same_news_without_a_look_at_who_asks(page):
    watcher, other = watching(page)
    Player.objects.filter(pk=watcher.seat.player_id).update(language="it", marks="letters")
    pages = [WithTickets(watcher, page) for _tab in range(2)]
    ends = Ticket.read(pages[1].ticket).until
    other.confirm("1356")
    usual = pages[0].ask(with_ticket=False).text
    assert (pages[0].ask().text, "riga 1" in usual) == (usual, True)
    assert pages[1].ask().text == usual
    assert (len(pages[1].queries), Ticket.read(pages[1].ticket).until) == (0, ends)


def test_a_ticket_brings_a_teams_row_and_then_the_way_back_to_the_room():
    host, fox = rooms.gather(2, way="team")
    rooms.start(host.seat)
    pages = [WithTickets(fox, "board") for _tab in range(2)]
    host.play("1356")
    usual = pages[0].ask(with_ticket=False).text
    assert 'aria-label="Row 1: red, green, purple' in usual
    assert f'formaction="/games/{fox.game.pk}/confirm/"' in usual
    assert pages[1].ask().text == usual
    assert not any("games_device" in query["sql"] for query in pages[1].queries)
    fox.play("1234")
    assert pages[1].ask()["Mastermind-Go"]


def test_a_ticket_brings_colours_to_one_who_solved_it_after_the_seats_were_read():
    solver, quitter, other = members = rooms.gather(3)
    rooms.start(solver.seat)
    WithTickets(other, "board")
    solver.play("1234")
    quitter.move("give-up")
    pages = [WithTickets(member, "room") for member in members[:2]]
    other.play("1356")
    assert ["red, green, purple" in page.ask().text for page in pages] == [True, False]
    assert not any("games_device" in query["sql"] for page in pages for query in page.queries)


def test_the_news_of_a_row_does_not_read_the_seats_again():
    watcher, other = watching("board")
    page = WithTickets(watcher, "board")
    other.play("1356")
    assert "row 1" in page.ask().text
    assert len(page.queries) == 2  # the room, and the boards that have changed


def test_a_ticket_leads_each_from_the_lobby_to_their_own_board():
    members = rooms.gather(2)
    pages = [WithTickets(member, "room") for member in members]
    members[0].press("start")
    for member, page in zip(members, pages, strict=True):
        assert page.ask()["Mastermind-Go"] == member.game.get_absolute_url()
    assert len(pages[1].queries) == 0


def test_the_end_of_a_countdown_is_news_for_the_big_screen_but_not_for_a_board():
    (host,) = rooms.gather(1)
    host.press("start")
    Round.objects.update(starts_at=timezone.now() + timedelta(seconds=15))
    ends = [Ticket.read(WithTickets(host, page).ticket).until for page in ("screen", "board")]
    assert ends[0] == host.room.round.starts_at.timestamp() < ends[1]


def test_a_ticket_leads_from_one_rounds_board_to_the_next():
    host, fox = rooms.gather(2)
    rooms.start(host.seat)
    page = WithTickets(fox, "board")
    host.press("end")
    rooms.start(host.seat)
    assert page.ask()["Mastermind-Go"] == fox.game.get_absolute_url()


def test_a_ticket_brings_nothing_more_to_someone_who_was_removed():
    host, other = watching("board")
    other.play("1234")
    page = WithTickets(other, "room")
    seating.remove(seat=host.seat, other=other.seat.pk)
    host.confirm("1356")
    assert (page.ask().content, page.ticket) == (b"", None)


def test_a_ticket_that_has_run_out_says_nothing_of_who_asks(monkeypatch):
    watcher, other = watching("room")
    monkeypatch.setattr("games.news.LONGEST_WAIT_SECONDS", 0)
    page = WithTickets(watcher, "room")
    page.member = rooms.Member()
    other.confirm("1356")
    assert "Mastermind-Go" in page.ask()


def test_with_a_ticket_a_round_whose_time_is_up_is_closed():
    host, _fox = rooms.gather(2, clock="2")
    rooms.start(host.seat)
    page = WithTickets(host, "screen")
    rooms.pass_time(host.seat, 121)
    Room.objects.update(version=F("version") + 1)
    assert "The time is up" in page.ask().text


def test_a_room_knows_when_time_alone_next_changes_it():
    host, _fox = rooms.gather(2, clock="2")
    host.press("start")
    assert host.room.next_change_at() == host.room.round.starts_at
    rooms.pass_time(host.seat, 4)
    assert host.room.next_change_at() == host.room.host.seen_at + AWAY_AFTER
    rooms.pass_time(host.seat, AWAY_AFTER)
    assert host.room.next_change_at() == host.room.round.deadline
    rooms.pass_time(host.seat, AWAY_AFTER)
    assert host.room.next_change_at() == host.room.last_move_at + QUIET_AFTER
    rooms.pass_time(host.seat, QUIET_AFTER)
    assert host.room.next_change_at() is None


def test_a_host_who_is_back_before_anyone_was_told_is_news(three):
    host = three[0]
    Seat.objects.filter(pk=host.seat.pk).update(seen_at=host.seat.seen_at - AWAY_AFTER)
    before = host.room.version
    host.news()
    assert host.room.version > before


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
