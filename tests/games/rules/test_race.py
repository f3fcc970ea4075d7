import pytest

from games.rules import race
from games.rules.race import End, Run, Total

PLAYING = Run(2, None)
SOLVED, OUT, GAVE_UP, LEFT = (
    Run(3, end) for end in (End.SOLVED, End.OUT_OF_ROWS, End.GAVE_UP, End.LEFT)
)


@pytest.mark.parametrize(("row", "points"), [(1, 10), (4, 7), (10, 1)])
def test_an_earlier_row_earns_more(row, points):
    assert race.points(Run(row, End.SOLVED), rows=10) == points


@pytest.mark.parametrize("end", [None, *(end for end in End if end is not End.SOLVED)])
def test_not_solving_earns_nothing(end):
    assert race.points(Run(3, end), rows=10) == 0


@pytest.mark.parametrize(
    ("others", "points"),
    [
        ([Run(3, End.SOLVED), Run(4, End.SOLVED)], 4),
        ([Run(2, End.SOLVED), Run(3, End.SOLVED)], 3),
        ([Run(3, End.SOLVED), Run(3, End.SOLVED), Run(4, End.SOLVED)], 3),
        ([Run(1, End.SOLVED), Run(10, End.OUT_OF_ROWS)], 6),
        ([Run(1, End.GAVE_UP), Run(2, End.TIME_UP)], 11),
        ([Run(5, End.SOLVED), Run(1, End.STOPPED)], 3),
        ([Run(5, End.SOLVED), Run(0, End.CONCEDED)], 8),
        ([Run(5, End.SOLVED), Run(0, End.REMOVED)], 5),
        ([], 0),
    ],
)
def test_the_codemaker_earns_the_average_with_halves_rounded_up(others, points):
    assert race.codemakers_points(others, rows=10) == points


@pytest.mark.parametrize(
    ("codemakers", "unmatched"),
    [([], []), ([7], [0]), ([7, 7], [0, 1]), ([7, 8], []), ([7, 8, 7], [2]), ([7, 7, 8], [1])],
)
def test_turns_beyond_those_that_both_had_are_unmatched(codemakers, unmatched):
    assert race.unmatched_turns(codemakers) == unmatched


def test_a_round_is_over_when_nobody_is_playing():
    assert race.is_over([SOLVED, OUT, GAVE_UP, LEFT])
    assert not race.is_over([SOLVED, PLAYING])


@pytest.mark.parametrize(
    ("people", "is_last_call"),
    [
        ([SOLVED, PLAYING], True),
        ([SOLVED, PLAYING, PLAYING], False),
        ([SOLVED, OUT, PLAYING, PLAYING], True),
        ([GAVE_UP, PLAYING], False),
        ([SOLVED, LEFT, PLAYING], True),
        ([SOLVED, Run(1, End.REMOVED), PLAYING], True),
        ([LEFT], False),
    ],
)
def test_last_call_comes_when_half_have_solved_it_or_run_out_of_rows(people, is_last_call):
    assert race.is_last_call(people) == is_last_call


def test_points_come_first_then_less_time_and_a_computer_player_last():
    totals = [
        Total(5, None, False),
        Total(5, 900),
        Total(5, 800),
        Total(6, None, False),
        Total(5, 900),
    ]
    assert race.places(totals) == [5, 3, 2, 1, 3]
