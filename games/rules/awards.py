"""The awards of a match. Each goes only to someone whom nobody beat at it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import product
from typing import NamedTuple


class AwardName(StrEnum):
    REASONING = "reasoning"
    QUICKEST = "quickest"
    LUCKIEST = "luckiest"
    COMEBACK = "comeback"


class Reasoning(NamedTuple):
    """What the solver found in one person's rows of one round."""

    rows_lost: float = 0
    blunders: int = 0
    luck: float = 0  # of the luckiest hint, which took `codes_before` down to `codes_after`
    codes_before: int = 0
    codes_after: int = 0


class Attempt(NamedTuple):
    """A person's part in a round."""

    seat: int
    round: int
    is_solved: bool
    milliseconds: int | None  # None unless it was solved against the clock
    reasoning: Reasoning


class Award(NamedTuple):
    name: AwardName
    seat: int
    figures: Sequence[int]  # what its words tell


_Claims = Iterator[tuple[float, Award]]  # The highest wins.


def give(attempts: Sequence[Attempt], places: Sequence[Mapping[int, int]]) -> list[Award]:
    """`places` has each seat's place after each round.

    Nobody gets two. As many as possible are given, and a tie goes to whoever finished lower.
    """
    final = places[-1] if places else {}
    # A seat may have been removed between the reading of the two.
    attempts = [attempt for attempt in attempts if attempt.seat in final]
    people = {attempt.seat for attempt in attempts}
    if len(people) < 2:
        return []
    claims = (_reasoning(attempts), _speed(attempts), _luck(attempts), _climbs(people, places))
    choices = []
    for claimed in claims:
        best = sorted(_best(claimed), key=lambda award: (-final[award.seat], award.seat))
        choices.append([*best[: len(AwardName)], None])
    ways = ([award for award in way if award] for way in product(*choices))
    return max(
        (way for way in ways if len({award.seat for award in way}) == len(way)),
        key=lambda way: (len(way), sum(final[award.seat] for award in way)),
    )


def _best(claims: _Claims) -> Iterable[Award]:
    made = [(round(merit, 6), award) for merit, award in claims]
    highest = max((merit for merit, _award in made), default=0)
    return {award.seat: award for merit, award in made if merit == highest}.values()


def _reasoning(attempts: Sequence[Attempt]) -> _Claims:
    """By the rows lost for each code found, or whoever played least would win."""
    by_seat = defaultdict(list)
    for attempt in attempts:
        by_seat[attempt.seat].append(attempt)
    for seat, own in by_seat.items():
        if found := sum(attempt.is_solved for attempt in own):
            lost = sum(attempt.reasoning.rows_lost for attempt in own)
            blunders = sum(attempt.reasoning.blunders for attempt in own)
            yield -lost / found, Award(AwardName.REASONING, seat, [blunders])


def _speed(attempts: Sequence[Attempt]) -> _Claims:
    for attempt in attempts:
        if (taken := attempt.milliseconds) is not None:
            yield -taken, Award(AwardName.QUICKEST, attempt.seat, [attempt.round, taken])


def _luck(attempts: Sequence[Attempt]) -> _Claims:
    for attempt in attempts:
        if (found := attempt.reasoning).luck > 0:
            codes = [found.codes_before, found.codes_after]
            yield found.luck, Award(AwardName.LUCKIEST, attempt.seat, codes)


def _climbs(people: set[int], places: Sequence[Mapping[int, int]]) -> _Claims:
    for number, earlier in enumerate(places[:-1], start=1):
        for seat in people & earlier.keys():
            if (climb := earlier[seat] - places[-1][seat]) > 0:
                yield climb, Award(AwardName.COMEBACK, seat, [number, climb])
