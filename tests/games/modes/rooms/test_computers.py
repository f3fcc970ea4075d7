from contextlib import suppress
from datetime import timedelta
from itertools import pairwise
from random import Random
from statistics import mean

import pytest
from django.utils import timezone

from games.modes.rooms import computers, moves, pace, standings
from games.modes.rooms.models import Room, Round, RoundEntry, Strength
from games.news import MAY_WAIT, WAIT_HEADER, Ticket
from games.rules import Rules, errors
from games.rules.scoring import fits
from games.solver import suggest
from tests.support import rooms
from tests.support.games import MINI, words

RULES = [
    MINI,
    Rules(4, 6, strict=True),
    Rules(4, 5, empty=True),
    Rules(4, 6, aligned=True),
    Rules(4, 6, repeats=False),
    Rules(3, 4, rows=4, repeats=False, empty=True, aligned=True, strict=True),
]


def any_secret(rules, random):
    if rules.repeats:
        return tuple(random.choices(rules.palette, k=rules.pegs))
    return tuple(random.sample(rules.palette, rules.pegs))


def misfits(rules, turns):
    return sum(
        not all(fits(turn.guess, old.guess, old.feedback(rules)) for old in turns[:number])
        for number, turn in enumerate(turns)
    )


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: rules.key)
@pytest.mark.parametrize("strength", Strength.values)
def test_every_strength_finishes_a_game_under_any_rules(rules, strength):
    random, slips = Random(1), 0
    for seed in range(8):
        secret = any_secret(rules, random)
        turns = computers.game_of(rules, secret, strength, str(seed))
        assert turns[-1].guess == secret or len(turns) == rules.rows
        slips += misfits(rules, turns)
    if strength != Strength.EXPERT:
        assert bool(slips) == (strength == Strength.CARELESS and not rules.strict)


@pytest.mark.parametrize("strength", Strength.values)
def test_a_guess_follows_from_the_players_own_hints_alone(strength):
    random, guess_after, repeated = Random(2), {}, 0
    for _game in range(25):
        turns = computers.game_of(MINI, any_secret(MINI, random), strength, "one seed")
        for number, turn in enumerate(turns):
            hints = tuple(old.score for old in turns[:number])
            repeated += bool(hints) and hints in guess_after
            assert guess_after.setdefault(hints, turn.guess) == turn.guess
    assert repeated > 10


@pytest.mark.parametrize("strength", Strength.values)
def test_its_counts_of_pins_do_not_give_the_secret_away(strength):
    """A rival feeds them to the coach, as if the computer had played the coach's rows."""
    random, found = Random(3), 0
    for seed in range(30):
        secret, history = any_secret(MINI, random), []
        with suppress(errors.NoCodeFits):
            for turn in computers.game_of(MINI, secret, strength, str(seed)):
                history.append((suggest(MINI, history), turn.score))
            found += history[-1][0] == secret
    assert found <= 2


@pytest.fixture
def paced(db, monkeypatch):
    """Otter and Fox race a computer that finds 6543 in its third row, after 10, 20 and 30 s."""
    host, fox = rooms.gather(2, clock="none")
    return host, fox, rooms.start_against(host.seat, monkeypatch)


def test_its_rows_appear_by_the_clock_whatever_the_people_do(paced):
    host, fox, _entry = paced
    host.play("1111", "2222")
    assert "Computer: no row yet" in fox.news("board").text
    assert host.room.next_change_at() == host.room.round.starts_at + timedelta(seconds=10)
    for told in ("row 1, 0 black, 0 white", "row 2, 2 black, 0 white", "solved in 3 rows"):
        rooms.pass_time(host.seat, 10)
        assert f"Computer: {told}" in fox.news("board").text
    assert (host.room.stage, host.room.round.next_computer_row_at) == ("open", None)


def test_the_rest_appear_at_once_when_the_people_have_finished(paced):
    host, fox, _entry = paced
    host.play("6543"), fox.move("give-up")
    assert rooms.points(host.seat) == [("Otter", 10), ("Computer", 8), ("Fox", 0)]


def test_of_all_the_pages_that_find_a_row_due_only_the_first_makes_news(paced):
    host, fox, _entry = paced
    rooms.pass_time(host.seat, 10)
    before = [Room.objects.with_its_state().get() for _page in (host, fox)]
    assert all(map(moves.catch_up, before))
    assert (host.room.version, host.room.layout) == (before[0].version + 1, before[0].layout)


@pytest.mark.parametrize("has_a_seat", [True, False])
def test_a_row_that_falls_due_while_another_is_shown_ends_the_wait(paced, has_a_seat, monkeypatch):
    host, _fox, _entry = paced
    token, show_rows = host.room.token, pace.show_rows

    def show_rows_slowly(*args, **kwargs):
        show_rows(*args, **kwargs)
        Round.objects.update(next_computer_row_at=timezone.now())

    monkeypatch.setattr(pace, "show_rows", show_rows_slowly)
    rooms.pass_time(host.seat, 10)
    viewer = host if has_a_seat else rooms.Member()
    answer = viewer.get(f"/rooms/news/{token}/", {"page": "screen"}, **{MAY_WAIT: True})
    due = Round.objects.get().next_computer_row_at
    assert Ticket.read(answer[WAIT_HEADER]).until == due.timestamp()


def test_a_round_that_was_stored_with_no_times_goes_on(paced):
    host, fox, entry = paced
    RoundEntry.objects.filter(pk=entry.pk).update(row_times="", rows_shown=1)
    rooms.pass_time(host.seat, 40)
    assert "Computer: row 1," in fox.news("board").text
    host.play("6543"), fox.play("6543")
    assert dict(rooms.points(host.seat))["Computer"] == 8


def test_an_expert_is_quicker_than_a_careful_player_and_none_is_instant():
    def fifth_row(strength):
        games = [list(map(int, pace.draw_times(MINI, strength).split())) for _ in range(200)]
        assert all(b - a >= 3000 for times in games for a, b in pairwise([0, *times]))
        return mean(times[4] for times in games) / 1000

    assert 60 < fifth_row("expert") < fifth_row("careless") < fifth_row("careful") < 130


def test_a_person_wins_a_tie(db):
    (host,) = rooms.gather(1, rounds_wanted=1)
    computer = rooms.add_computer(host.seat, "expert")
    rooms.start(host.seat, "6543")
    rooms.pass_time(host.seat, 3000)
    host.play(*(row.partition(":")[0] for row in computer.entries.get().rows.split()))
    first, second = standings.of_match(host.room)
    assert (first.seat, first.points, second.place) == (host.seat, second.points, 2)
    said = "A person wins a tie against the computer."
    assert [said in host.open(page).text for page in ("", "screen/")] == [True, True]
    rooms.start(host.seat, "6543"), host.press("end")
    assert said not in host.open("screen/").text


def test_the_host_sets_its_strength_and_removes_it(three):
    host = three[0]
    computer = rooms.add_computer(host.seat)
    page = host.press(f"seats/{computer.pk}", name="Hal", strength="expert")
    assert "Hal Expert" in words(page)
    assert "Hal" not in words(host.press("remove", seat=computer.pk))
