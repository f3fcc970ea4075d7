"""The named reasons that need one row or none. Each yields all that it can deduce just now."""

from collections.abc import Iterator
from itertools import combinations

from games.rules import Pin
from games.rules.steps import StepReason
from games.solver.knowledge import Clue, Deduction, Known, about, at_least, first, in_hole

# One row, by itself


def no_pins(known: Known, clue: Clue) -> Iterator[Deduction]:
    if not clue.pins:
        yield Deduction(StepReason.NO_PINS, (clue.row,), false=clue.copies)


def all_pins(known: Known, clue: Clue) -> Iterator[Deduction]:
    if clue.pins == known.pegs:
        others = known.every.copies & ~clue.copies
        yield Deduction(StepReason.ALL_PINS, (clue.row,), clue.copies, others, number=clue.pins)


def no_black(known: Known, clue: Clue) -> Iterator[Deduction]:
    if not clue.black:
        yield Deduction(StepReason.NO_BLACK, (clue.row,), false=clue.places)


def black_by_the_peg(known: Known, clue: Clue) -> Iterator[Deduction]:
    if clue.aligned:
        black = sum(
            in_hole(peg, hole + 1)
            for hole, peg in enumerate(clue.guess)
            if clue.aligned[hole] is Pin.BLACK
        )
        yield Deduction(StepReason.BLACK_BY_THE_PEG, (clue.row,), black, clue.places - black)


def pins_by_the_pegs(known: Known, clue: Clue) -> Iterator[Deduction]:
    for colour in clue.colours if clue.aligned else ():
        own = [pin for pin, peg in zip(clue.aligned, clue.guess, strict=True) if peg == colour]
        pins = len(own) - own.count(Pin.NONE)
        pegs, earned = clue.copies & about(colour), at_least(colour, pins)
        yield Deduction(
            StepReason.PINS_BY_THE_PEGS, (clue.row,), earned, pegs - earned, 0, pegs, pins
        )


# What is known, by itself


def code_is_full(known: Known) -> Iterator[Deduction]:
    found = known.true & known.every.copies
    if found.bit_count() == known.pegs:
        yield Deduction(StepReason.CODE_IS_FULL, false=known.every.copies - found, pegs=found)


def nowhere_else(known: Known) -> Iterator[Deduction]:
    for colour in known.palette:
        places, fewest = known.places(colour), known.fewest(colour)
        if fewest and places.bit_count() == fewest:
            yield Deduction(StepReason.NOWHERE_ELSE, true=places, pegs=at_least(colour, fewest))


def all_placed(known: Known) -> Iterator[Deduction]:
    for colour in known.palette:
        placed = known.places(colour) & known.true
        if placed and placed.bit_count() == known.most(colour):
            others, limit = (
                known.places(colour) - placed,
                at_least(colour, known.pegs) & known.false,
            )
            yield Deduction(StepReason.ALL_PLACED, false=others, given=placed | limit, pegs=placed)


def fills_the_rest(known: Known) -> Iterator[Deduction]:
    possible = known.every.copies & ~known.false
    for colour in known.palette:
        others = possible & ~about(colour)
        if 0 < (rest := known.pegs - others.bit_count()) <= known.most(colour):
            needed = at_least(colour, rest)
            yield Deduction(StepReason.FILLS_THE_REST, true=needed, pegs=others)


def holes_are_taken(known: Known) -> Iterator[Deduction]:
    """Colours that are still to be placed, and have just as many holes to choose from."""
    waiting = {
        colour: known.fewest(colour) - (known.places(colour) & known.true).bit_count()
        for colour in known.palette
    }
    colours = [colour for colour, copies in waiting.items() if copies > 0]
    for some in (some for size in (2, 3) for some in combinations(colours, size)):
        places = sum(map(known.places, some)) & ~known.true
        holes, copies = known.holes_of(places), sum(waiting[colour] for colour in some)
        if holes.bit_count() == copies * len(known.palette):
            yield Deduction(StepReason.HOLES_ARE_TAKEN, false=holes - places, pegs=places)


# One row, with what is known


def only_these(known: Known, clue: Clue) -> Iterator[Deduction]:
    for reason, facts, pins in (
        (StepReason.ONLY_THESE, clue.copies, clue.pins),
        (StepReason.ONLY_THESE_BLACK, clue.places, clue.black),
    ):
        possible = facts & ~known.false
        if possible.bit_count() == pins:
            yield Deduction(reason, (clue.row,), possible, 0, facts - possible, possible, pins)


def already_explained(known: Known, clue: Clue) -> Iterator[Deduction]:
    for reason, facts, pins in (
        (StepReason.ALREADY_EXPLAINED, clue.copies, clue.pins),
        (StepReason.BLACKS_EXPLAINED, clue.places, clue.black),
    ):
        sure = facts & known.true
        if pins and sure.bit_count() == pins:
            yield Deduction(reason, (clue.row,), 0, facts - sure, sure, sure, pins)


def whites_explained(known: Known, clue: Clue) -> Iterator[Deduction]:
    """Once the white pins are accounted for, any other peg that earned a pin is in its place."""
    sure, possible = clue.copies & known.true, clue.places & ~known.false
    whites = {
        colour: (sure & about(colour)).bit_count() - (possible & about(colour)).bit_count()
        for colour in clue.colours
    }
    earners = sum(at_least(colour, pins) for colour, pins in whites.items() if pins > 0)
    white = clue.pins - clue.black
    if earners.bit_count() != white:
        return
    reason = StepReason.WHITES_EXPLAINED if white else StepReason.NO_WHITE
    misplaced = sum(about(colour) for colour, pins in whites.items() if pins > 0)
    why = (sure | clue.places - possible) & misplaced
    for colour, pins in whites.items():
        own, rows = about(colour), (clue.row,)
        wrong, places = clue.places & own & known.false, possible & own
        surplus = clue.copies & own & ~at_least(colour, places.bit_count() + max(0, pins))
        yield Deduction(reason, rows, 0, surplus, why | wrong, earners, white)
        if pins >= 0:
            yield Deduction(reason, rows, places, 0, why | wrong | sure & own, earners, white)
        if pins <= 0 and known.most(colour) <= clue.guess.count(colour):
            limit, elsewhere = known.every.copies & own & known.false, known.places(colour) - places
            yield Deduction(reason, rows, 0, elsewhere, why | limit, earners, white)


def colour_needed(known: Known, clue: Clue) -> Iterator[Deduction]:
    for colour in clue.colours:
        own, others = clue.copies & about(colour), clue.copies & ~about(colour)
        most = (others & ~known.false).bit_count()
        needed, given = first(own, clue.pins - most), others & known.false
        yield Deduction(StepReason.COLOUR_NEEDED, (clue.row,), needed, 0, given, own, clue.pins)


def too_few_pins(known: Known, clue: Clue) -> Iterator[Deduction]:
    for colour in clue.colours:
        own, given = clue.copies & about(colour), clue.copies & ~about(colour) & known.true
        left = clue.pins - given.bit_count()
        surplus = own - first(own, left)
        yield Deduction(StepReason.TOO_FEW_PINS, (clue.row,), 0, surplus, given, own, left)


def missing_pegs(known: Known, clue: Clue) -> Iterator[Deduction]:
    """For each pin that a row did not earn, the code has a peg that the row lacks."""
    lacking, missing, rows = known.every.copies - clue.copies, known.pegs - clue.pins, (clue.row,)
    found, possible = lacking & known.true, lacking & ~known.false
    if found.bit_count() == missing:
        yield Deduction(
            StepReason.MISSING_PEGS_KNOWN, rows, 0, lacking - found, found, found, missing
        )
    for colour in known.palette:
        others = possible & ~about(colour)
        needed = first(lacking & about(colour), missing - others.bit_count())
        yield Deduction(StepReason.MISSING_PEGS_NEED, rows, needed, 0, 0, others, missing)


def missing_pegs_limit(known: Known, clue: Clue) -> Iterator[Deduction]:
    """No colour can make up more of the pegs that a row lacks than there are."""
    lacking, missing = known.every.copies - clue.copies, known.pegs - clue.pins
    found, surplus = lacking & known.true, 0
    for colour in known.palette:
        own = lacking & about(colour)
        surplus |= own - first(own, missing - (found & ~own).bit_count())
    yield Deduction(StepReason.MISSING_PEGS_LIMIT, (clue.row,), 0, surplus, found, found, missing)
