from itertools import product
from random import Random

import pytest
from django.db import connection

from games import coach
from games.modes.rooms import awards, owners, seating
from games.modes.rooms.models import RoundEntry, Seat
from games.rules import Rules, score
from games.rules.awards import Attempt, AwardName, Reasoning, give
from games.solver import remaining, rows_lost
from tests.support import rooms
from tests.support.games import everything_stored, without_tokens, words


def any_match(draw):
    """Its figures are few, so that there are many ties."""
    seats, rounds = range(draw.randint(2, 6)), range(1, draw.randint(2, 4))
    attempts = []
    for number, seat in product(rounds, seats):
        is_solved = draw.random() < 0.7
        taken = draw.choice([None, 10, 20, 30]) if is_solved else None
        found = Reasoning(rows_lost=draw.choice([0, 0.5, 1]), luck=draw.choice([-1, 0, 1, 2]))
        attempts.append(Attempt(seat, number, is_solved, taken, found))
    return attempts, [{seat: draw.randint(1, len(seats)) for seat in seats} for _round in rounds]


def merits(seat, attempts, places):
    """Only for the awards that this seat has a claim to."""
    own = [attempt for attempt in attempts if attempt.seat == seat]
    lost, found = sum(a.reasoning.rows_lost for a in own), sum(a.is_solved for a in own)
    claims = {
        "reasoning": [-lost / found] if found else [],
        "quickest": [-a.milliseconds for a in own if a.milliseconds],
        "luckiest": [a.reasoning.luck for a in own if a.reasoning.luck > 0],
        "comeback": [up for then in places if (up := then[seat] - places[-1][seat]) > 0],
    }
    return {name: max(values) for name, values in claims.items() if values}


def test_awards_are_true_and_no_other_way_gives_more_or_reaches_lower():
    draw, counts = Random(1), set()
    for _match in range(200):
        attempts, places = any_match(draw)
        of = {seat: merits(seat, attempts, places) for seat in places[-1]}
        best = {
            name: [
                seat
                for seat in of
                if name in of[seat] and all(of[seat][name] >= m.get(name, -99) for m in of.values())
            ]
            for name in AwardName
        }
        ways = [
            [seat for seat in way if seat is not None]
            for way in product(*([*seats, None] for seats in best.values()))
        ]
        most = max((len(w), sum(map(places[-1].get, w))) for w in ways if len(set(w)) == len(w))
        given = give(attempts, places)
        winners = {award.seat for award in given}
        assert all(award.seat in best[award.name] for award in given)
        assert (len(given), sum(map(places[-1].get, winners))) == most
        assert len(winners) == len({award.name for award in given}) == len(given)
        counts.add(len(given))
    assert counts >= {1, 2, 3, 4}


def ask(member):
    while (answer := member.get(f"/rooms/awards/{member.room.token}/")).status_code == 202:
        pass
    assert answer.status_code == 204
    return {award.name: award for award in awards.given_in(member.room)}


GAMES = {
    "Otter": "1122 1344 1235 1234",
    "Fox": "1122 1122 1344 1235 1234",
    "Wren": "2341 2341 1234",
}


@pytest.fixture
def finished(db):
    """Fox is the quickest, and a computer player is there too."""
    host, fox, wren = members = rooms.gather(3, rounds_wanted=1)
    rooms.add_computer(host.seat, "expert")
    rooms.start(host.seat)
    for member in (fox, host, wren):
        rooms.pass_time(host.seat, 10), member.play(*GAMES[member.seat.name].split())
    return members


def test_the_podium_comes_first_and_its_awards_follow_as_news(finished):
    host, fox, wren = finished
    assert "Quickest" not in fox.news().text
    asking = ["data-awards" in page.text for page in (host.open(), fox.open(), fox.open("screen/"))]
    assert asking == [True, False, True]
    given = ask(host)

    def history(name):
        guesses = [tuple(map(int, guess)) for guess in GAMES[name].split()]
        return [(guess, score((1, 2, 3, 4), guess)) for guess in guesses]

    rules = Rules(4, 6)
    lost = {name: sum(rows_lost(rules, history(name))) for name in GAMES}
    stored = RoundEntry.objects.filter(strength="")
    assert {entry.name: entry.reasoning[0] for entry in stored} == pytest.approx(lost)
    assert given["luckiest"][1:] == (wren.seat.pk, [remaining(rules, history("Wren")[:2]), 1])
    assert given["quickest"].seat == fox.seat.pk
    assert "9 codes down to 1" in fox.news().text
    assert "data-awards" not in host.open().text
    before = everything_stored()
    assert (ask(host), everything_stored()) == (given, before)

    seating.remove(seat=host.seat, other=wren.seat.pk)
    assert "Wren" not in without_tokens(host.open("screen/"))
    host.press("start")
    assert "Quickest" not in host.open("screen/").text


def test_an_award_follows_its_seat_when_two_become_one(finished):
    host, _fox, wren = finished
    assert ask(host)["luckiest"].seat == wren.seat.pk
    later = rooms.Member()
    later.join(host.room, "Later")
    owners.merge_seats(guest=wren.seat.player, into=later.seat.player)
    assert ask(host)["luckiest"].seat == later.seat.pk


def test_a_seat_that_is_removed_meanwhile_gets_none():
    attempts = [Attempt(seat, 1, False, 10 * seat, Reasoning()) for seat in (1, 2, 3)]
    assert [award.seat for award in give(attempts, [{2: 1, 3: 2}])] == [2]
    assert give(attempts, []) == []


def test_a_seat_with_no_clock_is_not_the_quickest_and_a_head_start_is_not_luck(finished):
    host, fox, wren = finished
    RoundEntry.objects.filter(seat=fox.seat).update(has_no_clock=True)
    RoundEntry.objects.filter(seat=wren.seat).update(head_start="2341:04", rows="1234:40")
    given = ask(host)
    assert fox.seat.pk not in [award.seat for award in given.values() if award.name == "quickest"]
    assert Reasoning(*RoundEntry.objects.get(seat=wren.seat).reasoning).codes_before == 9


@pytest.mark.django_db(transaction=True)
def test_the_solver_works_a_little_at_a_time_and_under_no_lock(monkeypatch):
    host, fox = rooms.gather(2, rounds_wanted=2)
    locked, review = [], coach.review

    def watched(*arguments, **options):
        locked.append(connection.in_atomic_block)
        return review(*arguments, **options)

    monkeypatch.setattr(coach, "review", watched)
    monkeypatch.setattr(awards, "SECONDS_AT_A_TIME", 0)
    rooms.start(host.seat), host.play("1122", "1234"), fox.play("1122", "1344", "1234")
    assert (awards.work_on(host.room), locked) == (True, [False])
    assert ask(host) == {}
    rooms.start(host.seat), host.play(*["5555"] * 5, "1234"), fox.play("1234")
    assert ask(host)
    assert locked == [False] * 4


def test_a_comeback_is_from_the_standings_after_an_earlier_round(three):
    host, fox, wren = three
    for games in ([1, 2, 3], [9, 9, 2], [5, 5, 5]):
        rooms.start(host.seat)
        for member, rows in zip(three, games, strict=True):
            member.play(*["5555"] * (rows - 1), "1234")
    RoundEntry.objects.update(reasoning=Reasoning())
    RoundEntry.objects.filter(seat=wren.seat).update(has_no_clock=True, reasoning=Reasoning(1))
    assert ask(host)["comeback"][1:] == (wren.seat.pk, [1, 2])
    assert "Comeback Wren Up 2 places since round 1" in words(fox.open("screen/"))


def test_one_person_among_computers_gets_no_award(db):
    (host,) = rooms.gather(1, rounds_wanted=1)
    rooms.add_computer(host.seat), rooms.start(host.seat), host.play("1234")
    assert (ask(host), host.room.round.awards, Seat.objects.count()) == ({}, [], 2)
