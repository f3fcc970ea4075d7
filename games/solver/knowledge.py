"""What is known of a code, and what a row says of it, as sets of facts.

A set is an integer with a bit for each fact. A colour has sixteen bits: the low ones say that it is
in hole 1, 2 and so on, and the high ones that the code has at least 1, 2 and so on of it. A row
then makes two claims. Of its "is in this hole" facts, as many hold as it has black pins. Of its
"has at least" facts, as many hold as it has pins in all.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self, TypeAlias

from games.rules import Code, Pin, Rules, Score
from games.rules.steps import Clash, Fact, Step, StepReason
from games.solver.position import History, read_hint

Facts: TypeAlias = int

_WIDTH, _HALF = 16, 8


def in_hole(colour: int, hole: int) -> Facts:
    return 1 << (_WIDTH * colour + hole - 1)


def at_least(colour: int, copies: int) -> Facts:
    """With all the smaller numbers."""
    return ((1 << copies) - 1) << (_WIDTH * colour + _HALF)


def about(colour: int) -> Facts:
    return ((1 << _WIDTH) - 1) << (_WIDTH * colour)


def each(facts: Facts) -> Iterator[Facts]:
    while facts:
        yield (lowest := facts & -facts)
        facts ^= lowest


def first(facts: Facts, number: int) -> Facts:
    return sum(list(each(facts))[: max(0, number)])


def places_of(code: Sequence[int]) -> Facts:
    return sum(in_hole(colour, hole) for hole, colour in enumerate(code, start=1))


def copies_of(code: Sequence[int]) -> Facts:
    return sum(at_least(colour, code.count(colour)) for colour in set(code))


def listed(facts: Facts, *, holds: bool = True) -> list[Fact]:
    found = []
    for fact in each(facts):
        colour, place = divmod(fact.bit_length() - 1, _WIDTH)
        hole, copies = (place + 1, 1) if place < _HALF else (0, place - _HALF + 1)
        found.append(Fact(colour, hole, copies, holds))
    return found


class Clue(NamedTuple):
    """A scored row."""

    row: int
    guess: Code
    places: Facts
    copies: Facts
    black: int
    pins: int
    aligned: tuple[Pin, ...]  # empty unless each pin lies by its peg

    @property
    def colours(self) -> list[int]:
        return sorted(set(self.guess))


def clues_of(history: History) -> list[Clue]:
    clues = []
    for row, (guess, hint) in enumerate(history, start=1):
        feedback = read_hint(guess, hint)
        aligned = () if isinstance(feedback, Score) else feedback
        black, white = feedback if isinstance(feedback, Score) else Score.of(feedback)
        facts = places_of(guess), copies_of(guess)
        clues.append(Clue(row, tuple(guess), *facts, black, black + white, aligned))
    return clues


class Deduction(NamedTuple):
    """A `Step` before it is taken."""

    reason: StepReason
    rows: tuple[int, ...] = ()
    true: Facts = 0
    false: Facts = 0
    given: Facts = 0
    pegs: Facts = 0
    number: int = 0
    pins_explained: tuple[int, ...] = ()

    @property
    def opposite(self) -> "Deduction":
        return Deduction(StepReason.SUPPOSE, true=self.false, false=self.true)


class AllFacts(NamedTuple):
    by_hole: tuple[Facts, ...]
    places: Facts
    copies: Facts


@cache
def _all_facts(pegs: int, palette: Code) -> AllFacts:
    by_hole = tuple(sum(in_hole(colour, hole + 1) for colour in palette) for hole in range(pegs))
    return AllFacts(by_hole, sum(by_hole), sum(at_least(colour, pegs) for colour in palette))


@dataclass(frozen=True, slots=True)
class Known:
    pegs: int
    palette: Code
    every: AllFacts
    true: Facts = 0
    false: Facts = 0

    @classmethod
    def at_the_start(cls, rules: Rules) -> Self:
        every = _all_facts(rules.pegs, rules.palette)
        once = sum(at_least(colour, 1) for colour in rules.palette)
        return cls(
            rules.pegs, rules.palette, every, false=0 if rules.repeats else every.copies - once
        )

    @property
    def settled(self) -> Facts:
        return self.true | self.false

    @property
    def holes(self) -> tuple[frozenset[int], ...]:
        possible = (listed(hole & ~self.false) for hole in self.every.by_hole)
        return tuple(frozenset(fact.colour for fact in facts) for facts in possible)

    @property
    def counts(self) -> dict[int, tuple[int, int]]:
        return {colour: (self.fewest(colour), self.most(colour)) for colour in self.palette}

    def fewest(self, colour: int) -> int:
        return (self.true & at_least(colour, self.pegs)).bit_count()

    def most(self, colour: int) -> int:
        return (~self.false & at_least(colour, self.pegs)).bit_count()

    def places(self, colour: int) -> Facts:
        """Those that are not ruled out."""
        return self.every.places & about(colour) & ~self.false

    def holes_of(self, places: Facts) -> Facts:
        """Every colour of the holes that these are in."""
        return sum(hole for hole in self.every.by_hole if hole & places)

    @property
    def whether_and_where(self) -> Facts:
        """All facts but those of how often a colour is in the code."""
        return self.every.places | sum(at_least(colour, 1) for colour in self.palette)

    def still_to_show(self, truth: "Known") -> Facts:
        """Whether and where a colour is in the code. How often comes only after all of that."""
        unexplained = truth.settled & ~self.settled
        return unexplained & self.whether_and_where or unexplained

    def with_facts(self, facts: Iterable[Fact]) -> "Known":
        sets = {True: 0, False: 0}
        for colour, hole, copies, holds in facts:
            last_copy = at_least(colour, copies) - at_least(colour, copies - 1)
            sets[holds] |= in_hole(colour, hole) if hole else last_copy
        return self.adding(true=sets[True], false=sets[False])

    def after(self, deduction: Deduction) -> "Known":
        return self.adding(true=deduction.true, false=deduction.false)

    def adding(self, *, true: Facts = 0, false: Facts = 0) -> "Known":
        """With all that goes without saying, such as that a hole has one colour."""
        before, now = None, (self.true | true, self.false | false)
        while now != before:
            before, now = now, self._count_colours(*self._settle_holes(*now))
        return Known(self.pegs, self.palette, self.every, *now)

    def _settle_holes(self, true: Facts, false: Facts) -> tuple[Facts, Facts]:
        for hole in self.every.by_hole:
            if hole & true:
                false |= hole & ~true
            elif (left := hole & ~false).bit_count() == 1:
                true |= left
        return true, false

    def _count_colours(self, true: Facts, false: Facts) -> tuple[Facts, Facts]:
        holes = (1 << self.pegs) - 1
        # That a full code has no other colour is worth a step of its own.
        spare = max(1, self.pegs - (true & self.every.copies).bit_count())
        for colour in self.palette:
            shift = _WIDTH * colour
            sure, possible = true >> shift, ~false >> shift
            fewest = max((sure >> _HALF & holes).bit_length(), (sure & holes).bit_count())
            allowed = possible >> _HALF & holes
            unbroken = (allowed ^ (allowed + 1)).bit_count() - 1
            most = min(unbroken, (possible & holes).bit_count(), fewest + spare)
            true |= ((1 << fewest) - 1) << (shift + _HALF)
            false |= (holes >> most << most) << (shift + _HALF) | (0 if most else holes << shift)
        return true, false

    def step(
        self, deduction: Deduction, *, chain: tuple[Step, ...] = (), clash: Clash | None = None
    ) -> Step:
        after = self.after(deduction)
        true, false = deduction.true & ~self.settled, deduction.false & ~self.settled
        return Step(
            reason=deduction.reason,
            rows=deduction.rows,
            holes=after.holes,
            counts=after.counts,
            results=after.in_short(true | false),
            settles=tuple(listed(after.true & ~self.true & ~true & self.every.places)),
            given=self.in_short(deduction.given & self.settled, in_hindsight=True),
            pegs=tuple(listed(deduction.pegs)),
            number=deduction.number,
            pins_explained=deduction.pins_explained,
            chain=chain,
            clash=clash,
        )

    def in_short(self, facts: Facts, *, in_hindsight: bool = False) -> tuple[Fact, ...]:
        """Without those that follow at a glance from the others.

        In hindsight, "hole 2 is not red" gives way to "there is no red" or to "hole 2 is blue".
        """
        true, false = facts & self.true, facts & self.false
        for colour in self.palette:
            if in_hindsight and false & about(colour) and not self.most(colour):
                false |= at_least(colour, 1)
            if false & at_least(colour, 1):
                false &= ~about(colour) | at_least(colour, 1)
        if in_hindsight:
            true |= self.true & self.holes_of(false)
        false &= ~self.holes_of(true)
        for colour in self.palette:
            copies = at_least(colour, self.pegs)
            placed = (true & about(colour) & ~copies).bit_count()
            true &= ~at_least(colour, max(placed, (true & copies).bit_length() % _HALF - 1))
            false &= ~copies | first(false & copies, 1)
        return (*listed(true), *listed(false, holds=False))
