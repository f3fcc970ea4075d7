"""A deduction as a value. `games.solver` finds them, and `games.board.explaining` words them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, Self

from games.rules.codes import Code


class Fact(NamedTuple):
    """With a hole: it has this colour. Without: the code has at least so many pegs of it."""

    colour: int
    hole: int = 0  # from 1
    copies: int = 1
    holds: bool = True

    @property
    def opposite(self) -> Self:
        return self._replace(holds=not self.holds)

    def is_true_of(self, code: Code) -> bool:
        if self.hole:
            return (code[self.hole - 1] == self.colour) == self.holds
        return (code.count(self.colour) >= self.copies) == self.holds


class StepReason(StrEnum):
    # One row, by itself
    NO_PINS = "no_pins"
    ALL_PINS = "all_pins"
    NO_BLACK = "no_black"
    BLACK_BY_THE_PEG = "black_by_the_peg"
    PINS_BY_THE_PEGS = "pins_by_the_pegs"
    # What is known, by itself
    CODE_IS_FULL = "code_is_full"
    NOWHERE_ELSE = "nowhere_else"
    ALL_PLACED = "all_placed"
    FILLS_THE_REST = "fills_the_rest"
    HOLES_ARE_TAKEN = "holes_are_taken"
    # One row, with what is known
    ONLY_THESE = "only_these"
    ONLY_THESE_BLACK = "only_these_black"
    ALREADY_EXPLAINED = "already_explained"
    BLACKS_EXPLAINED = "blacks_explained"
    NO_WHITE = "no_white"
    WHITES_EXPLAINED = "whites_explained"
    COLOUR_NEEDED = "colour_needed"
    TOO_FEW_PINS = "too_few_pins"
    MISSING_PEGS_KNOWN = "missing_pegs_known"
    MISSING_PEGS_NEED = "missing_pegs_need"
    MISSING_PEGS_LIMIT = "missing_pegs_limit"
    # Several rows
    MORE_BLACKS = "more_blacks"
    AS_MANY_BLACKS = "as_many_blacks"
    MORE_PINS = "more_pins"
    AS_MANY_PINS = "as_many_pins"
    PINS_ADD_UP = "pins_add_up"
    BLACKS_ADD_UP = "blacks_add_up"

    SUPPOSE = "suppose"


class Fault(StrEnum):
    TOO_MANY_BLACKS = "too_many_blacks"
    TOO_FEW_BLACKS = "too_few_blacks"
    TOO_MANY_PINS = "too_many_pins"
    TOO_FEW_PINS = "too_few_pins"
    HOLE_HAS_NO_COLOUR = "hole_has_no_colour"
    COLOUR_HAS_NO_HOLE = "colour_has_no_hole"
    COLOUR_TOO_OFTEN = "colour_too_often"
    TOO_MANY_PEGS = "too_many_pegs"
    TOO_FEW_PEGS = "too_few_pegs"
    NO_CODE_FITS = "no_code_fits"  # of those that the step's other rows leave


class Clash(NamedTuple):
    """What goes wrong with a supposition."""

    fault: Fault
    row: int = 0
    hole: int = 0
    colour: int = 0
    number: int = 0  # the row's pins, or the codes that were tried
    examples: tuple[Code, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    reason: StepReason
    rows: tuple[int, ...]  # from 1, in the order that its sentence names them
    holes: tuple[frozenset[int], ...]  # afterwards: the colours that each can still have
    counts: dict[int, tuple[int, int]]  # afterwards: the fewest and most pegs of each colour

    results: tuple[Fact, ...]
    settles: tuple[Fact, ...]  # holes that the results leave with one colour
    given: tuple[Fact, ...]  # what it uses of the earlier steps
    pegs: tuple[Fact, ...]  # those that its sentence points at
    number: int  # the one that its sentence counts
    pins_explained: tuple[int, ...] = ()  # when it compares rows: how many of each `given` explains

    # For a suppose: first the opposite of its result, and then what leads from that to the clash.
    chain: tuple["Step", ...] = ()
    clash: Clash | None = None


class Bookmark(NamedTuple):
    """What it takes to find a step again."""

    step: int
    rows: int | None  # played by then. None for all, where a release did not note it
    facts: int  # known before it


class Told(NamedTuple):
    """How far a player has had things explained. It is stored as JSON, with lists for tuples."""

    steps: int = 0  # with each time that nothing more followed
    before: tuple[Fact, ...] = ()  # the last step, in the order that they were found
    last: tuple[Fact, ...] = ()  # its results
    bookmarks: tuple[Bookmark, ...] = ()

    @classmethod
    def read(cls, stored: Sequence[Any]) -> Self:
        if not stored:
            return cls()
        steps, before, last, *rest = stored
        marks = rest[0] if rest else [(steps, None, len(before))] * bool(last)
        return cls(
            steps,
            tuple(Fact(*fact) for fact in before),
            tuple(Fact(*fact) for fact in last),
            tuple(Bookmark(*mark) for mark in marks),
        )

    @property
    def last_step(self) -> int:
        return self.step_before(self.steps + 1)

    def step_before(self, number: int) -> int:
        """0 if there is none to read again."""
        return max((mark.step for mark in self.bookmarks if mark.step < number), default=0)

    def step_after(self, number: int) -> int:
        later = (mark.step for mark in self.bookmarks if mark.step > number)
        return min(later, default=self.steps + 1)

    def back_to(self, number: int) -> tuple["Told", int | None]:
        """As it was before that step, or else before the last, and the rows played by then."""
        last = Bookmark(self.steps, None, len(self.before))
        mark = next((mark for mark in self.bookmarks if mark.step == number), last)
        return Told(mark.step - 1, self.before[: mark.facts]), mark.rows


class Explained(NamedTuple):
    step: Step | None  # None if nothing more follows
    told: Told
    holes: tuple[frozenset[int], ...]  # as in a step
    counts: dict[int, tuple[int, int]]
