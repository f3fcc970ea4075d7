from contextlib import suppress
from random import Random

import pytest

from games.modes.rooms import computers, standings
from games.modes.rooms.models import Strength, read_turns
from games.rules import Rules, errors, write_row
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
        turns = computers._whole_game(rules, secret, strength, str(seed))
        assert turns[-1].guess == secret or len(turns) == rules.rows
        slips += misfits(rules, turns)
    if strength != Strength.EXPERT:
        assert bool(slips) == (strength == Strength.CARELESS and not rules.strict)


@pytest.mark.parametrize("strength", Strength.values)
def test_a_guess_follows_from_the_players_own_hints_alone(strength):
    random, guess_after, repeated = Random(2), {}, 0
    for _game in range(25):
        turns = computers._whole_game(MINI, any_secret(MINI, random), strength, "one seed")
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
            for turn in computers._whole_game(MINI, secret, strength, str(seed)):
                history.append((suggest(MINI, history), turn.score))
            found += history[-1][0] == secret
    assert found <= 2


def test_its_rows_are_shown_as_the_furthest_persons_and_the_rest_at_the_end(db):
    host, fox = rooms.gather(2)
    computer = rooms.add_computer(host.seat, "expert")
    rooms.start(host.seat, "6543")
    shown = [computer.entries.get().rows_shown]
    for member, guess in ((host, "1111"), (fox, "1111"), (fox, "2222"), (host, "6543")):
        member.play(guess)
        shown.append(computer.entries.get().rows_shown)
    assert shown == [0, 1, 1, 2, 2]
    fox.move("give-up")
    entry = computer.entries.get()
    assert (entry.end, write_row(read_turns(entry.rows, MINI)[-1].guess)) == ("solved", "6543")
    assert dict(rooms.points(host.seat))["Computer"] == 11 - entry.rows_shown


def test_a_person_wins_a_tie(db):
    (host,) = rooms.gather(1, rounds_wanted=1)
    computer = rooms.add_computer(host.seat, "expert")
    rooms.start(host.seat, "6543")
    rooms.pass_time(host.seat, 3000)
    host.play(*(row.partition(":")[0] for row in computer.entries.get().rows.split()))
    first, second = standings.of_match(host.room)
    assert (first.seat, first.points, second.place) == (host.seat, second.points, 2)


def test_the_host_sets_its_strength_and_removes_it(three):
    host = three[0]
    computer = rooms.add_computer(host.seat)
    page = host.press(f"seats/{computer.pk}", name="Hal", strength="expert")
    assert "Hal Expert" in words(page)
    assert "Hal" not in words(host.press("remove", seat=computer.pk))
