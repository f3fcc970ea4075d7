"""The named reasons that need several rows."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations

from games.rules.steps import StepReason
from games.solver.knowledge import Clue, Deduction, Facts, Known, at_least, listed

MOST_ROWS_ADDED = 3


def blacks_compared(known: Known, clues: Sequence[Clue]) -> Iterator[Deduction]:
    for one, other in permutations(clues, 2):
        rows, reasons = (one.row, other.row), (StepReason.MORE_BLACKS, StepReason.AS_MANY_BLACKS)
        yield from _compared(
            known, rows, reasons, one.places, other.places, one.black - other.black
        )


def pins_compared(known: Known, clues: Sequence[Clue]) -> Iterator[Deduction]:
    for one, other in permutations(clues, 2):
        rows, reasons = (one.row, other.row), (StepReason.MORE_PINS, StepReason.AS_MANY_PINS)
        yield from _compared(known, rows, reasons, one.copies, other.copies, one.pins - other.pins)


def _compared(
    known: Known,
    rows: tuple[int, int],
    reasons: tuple[StepReason, StepReason],
    one: Facts,
    other: Facts,
    more: int,
) -> Iterator[Deduction]:
    """What both rows have earns both the same, so the difference is down to the rest."""
    both_rows, given = (one, other), (one ^ other) & known.settled
    more += (other & known.true).bit_count() - (one & known.true).bit_count()
    one, other = one & ~other & ~known.settled, other & ~one & ~known.settled
    if one.bit_count() == more:
        explained = _pins_explained(given & known.true, both_rows)
        yield Deduction(reasons[not more], rows, one, other, given, one or other, more, explained)
    elif not more and known.holes_of(one | other) in known.every.by_hole and one and other:
        # Either would have made a difference, and one hole cannot have both.
        explained = _pins_explained(given & known.true, both_rows)
        yield Deduction(reasons[1], rows, 0, one | other, given, one | other, 0, explained)


def pins_add_up(known: Known, clues: Sequence[Clue]) -> Iterator[Deduction]:
    found = known.true & known.every.copies
    claims = {clue.row: (clue.copies, clue.pins) for clue in clues}
    for rows, facts, pins in _apart(known, claims):
        if pins + found.bit_count() == known.pegs:
            others = known.every.copies & ~facts & ~found
            explained = _pins_explained(found, (claims[row][0] for row in rows))
            yield Deduction(StepReason.PINS_ADD_UP, rows, 0, others, found, 0, pins, explained)


def blacks_add_up(known: Known, clues: Sequence[Clue]) -> Iterator[Deduction]:
    claims = {clue.row: (clue.places, clue.black) for clue in clues}
    for rows, facts, pins in _apart(known, claims):
        holes = known.holes_of(facts)
        if holes.bit_count() == pins * len(known.palette):
            given, others = known.true & known.every.places, holes - facts
            explained = _pins_explained(given, (claims[row][0] for row in rows))
            yield Deduction(
                StepReason.BLACKS_ADD_UP, rows, 0, others, given, facts, pins, explained
            )


def _pins_explained(true: Facts, rows: Iterable[Facts]) -> tuple[int, ...]:
    """A second red in the code also explains the pin for a row's first red."""
    for fact in listed(true):
        if not fact.hole:
            true |= at_least(fact.colour, fact.copies)
    return tuple((row & true).bit_count() for row in rows)


def _apart(
    known: Known, claims: dict[int, tuple[Facts, int]]
) -> Iterator[tuple[tuple[int, ...], Facts, int]]:
    """Rows that share no open fact, with those facts and the pins that are still to explain."""
    unexplained = {
        row: (facts & ~known.settled, left)
        for row, (facts, pins) in claims.items()
        if (left := pins - (facts & known.true).bit_count())
    }
    for size in range(2, MOST_ROWS_ADDED + 1):
        for rows in combinations(unexplained, size):
            sets, pins = zip(*(unexplained[row] for row in rows), strict=True)
            if not any(one & other for one, other in combinations(sets, 2)):
                yield rows, sum(sets), sum(pins)
