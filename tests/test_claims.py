"""A sentence about a game is a claim. Here each is checked against brute force over every code.

`tests/support/claims/reading.py` says how to add one.
"""

from importlib import import_module

import pytest

from games.modes.lessons.course import LESSONS
from games.rules import Rules, read_code
from games.rules.puzzles import rules_of
from records.models import Record
from tests.support import deductions
from tests.support.claims import playing as players
from tests.support.claims.brute_force import Facts
from tests.support.claims.playing import Visitor
from tests.support.claims.reading import CLAIMS, Reader
from tests.support.games import MINI

for _checks in ("of_the_board", "of_steps", "of_the_review", "of_progress", "of_learning"):
    import_module(f"tests.support.claims.{_checks}")

# These have a check, but no position is known in which they are said.
NEVER_SAID = {"But no code has that and all else that you know."}

SHORT, NANO = Rules(4, 6, 4), Rules(3, 5, 6)
OTHER_RULES = [
    Rules(4, 4, 5, empty=True),
    Rules(4, 5, 4, aligned=True),
    Rules(4, 5, 5, strict=True),
    Rules(3, 6, 4, repeats=False),
]


def play_chosen_games(reader):
    visitor = Visitor(reader, SHORT)
    visitor.play_rows("1525", "5353", "5353")  # Two white pins, for one colour.
    visitor.play_rows("6455", "1111", "2222", "3333", "1456")  # The last tells most, too late.
    visitor.read_you()
    visitor = Visitor(reader, SHORT)
    visitor.play_rows("1234", "1123", "1234")
    visitor.play_rows("1234", "1123", "1245", "1234")
    visitor.play_rows("1234", "1234")
    Record.objects.all().delete()  # Else the card speaks of the record instead.
    visitor.read_board(visitor.browser.get("/"))


def play_without_repeats(reader):
    visitor = Visitor(reader, Rules(3, 6, 4, repeats=False))
    visitor.play_rows("143", "412", "141")
    visitor.play_rows("453", "541", "111", "422", "423")


def play_on_the_board(reader):
    visitor = Visitor(reader, MINI)
    for strategy in (players.coach, players.careful, players.timid, players.stubborn):
        visitor.play(strategy)
    visitor.play(players.knowing)
    visitor.play(players.knowing, looks=True)
    visitor.play(players.careful, looks=True, asks=True)
    visitor.read_you()
    for rules in (SHORT, NANO, *OTHER_RULES):
        visitor = Visitor(reader, rules)
        for strategy in (players.unlucky, players.careless, players.forgetful, players.coach):
            visitor.play(strategy)
        visitor.play(players.careful if rules.strict else players.flustered)
        visitor.play(players.coach, gives_up_at=2)
        visitor.play(players.forgetful, gives_up_at=3, asks=True)


def learn(reader):
    for number, guess in [(2, "231"), (2, "131"), (3, "345"), (4, "234"), (5, "455")]:
        rules = LESSONS[number].rules
        Visitor(reader, rules).take_lesson(number, read_code(guess, rules))
    for level in (1, 3):
        Visitor(reader, rules_of(level)).solve_puzzle(level, seed=7)


def play_for_the_chart(reader):
    good, bad = [players.coach] * 3, [players.careless] * 3
    for seed, career in enumerate([good * 2, bad + good, good + bad, bad + good + bad]):
        visitor = Visitor(reader, NANO, seed)
        for number, strategy in enumerate(career, start=1):
            visitor.play_unread(strategy)
            if number == 4:
                visitor.play_unread(players.careful, gives_up_at=1)
            if number >= 4:
                visitor.read_you()


def play_for_the_leaderboard(reader):
    visitor = Visitor(reader, NANO)
    visitor.take_a_name()
    for number in range(1, 23):
        strategy = players.flustered if number == 5 else players.careful
        visitor.play_unread(strategy, gives_up_at=0 if number == 7 else None)
        if number in (1, 9, 10, 22):
            visitor.read_leaderboard()
            visitor.read_you()


@pytest.mark.django_db
def test_all_that_is_said_is_true_and_every_check_is_reached():
    reader = Reader()
    play_chosen_games(reader)
    play_without_repeats(reader)
    play_on_the_board(reader)
    learn(reader)
    play_for_the_chart(reader)
    play_for_the_leaderboard(reader)
    for rules, positions in deductions.BOARDS.items():
        for seed in range(positions):
            players.read_steps(reader, rules, seed)
    assert not reader.faults, "\n".join(
        f"{kind}\n    {len(said)} times, as in: {said[0]}" for kind, said in reader.faults.items()
    )
    unreached = {claim.sentence for claim in CLAIMS} - reader.reached
    assert unreached == NEVER_SAID, "\n".join(sorted(unreached ^ NEVER_SAID))


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("2 white: 2 pegs belong in other holes. 61 codes left.", ["{n} codes left."]),
        (
            "1 white: 1 peg belongs in another hole.",
            ["{n} white: {n} peg belongs in another hole."],
        ),
        ("Row 1: 0 black, 2 white. What a guess!", ["No check"]),
    ],
)
def test_a_sentence_that_is_untrue_or_unknown_is_a_fault(text, faults):
    reader = Reader()
    reader.read(text, Facts(MINI, (1, 5, 2, 5), ((5, 3, 5, 3),)))
    assert list(reader.faults) == faults
