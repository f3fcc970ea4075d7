"""What takes a look at every code: all that the rows imply, and why, if no chain shows it."""

from collections.abc import Sequence

import numpy as np

from games.rules import Code, Rules
from games.rules.scoring import fits
from games.rules.steps import Clash, Fault, Step, StepReason
from games.solver import aligned, packed
from games.solver.knowledge import Clue, Deduction, Facts, Known, at_least, each, in_hole
from games.solver.packed import BITS, BLOCK, Array, Codes
from games.solver.position import History, Position, read_hint

EXAMPLES = 3


def all_that_follows(rules: Rules, history: History) -> Known:
    position = Position.checked(rules, history)
    left, true, false = position.left, 0, 0
    holes = [int(np.bitwise_or.reduce(np.uint16(1) << left.hole(h))) for h in range(rules.pegs)]
    in_all, in_any = int(np.bitwise_and.reduce(left.counts)), int(np.bitwise_or.reduce(left.counts))
    for symbol, colour in enumerate(rules.palette):
        fewest, most = (_copies(counts, symbol) for counts in (in_all, in_any))
        true |= at_least(colour, fewest)
        if most == BITS and _could_be((colour,) * rules.pegs, history):  # A sixth peg has no bit.
            most = rules.pegs
        false |= at_least(colour, rules.pegs) - at_least(colour, most)
        false |= sum(
            in_hole(colour, h + 1) for h, seen in enumerate(holes) if not seen >> symbol & 1
        )
    return Known.at_the_start(rules).adding(true=true, false=false)


def by_every_code(rules: Rules, known: Known, clues: Sequence[Clue], truth: Known) -> Step:
    """Suppose what leaves the fewest codes, and name as few rows as rule them all out."""

    def opposite(fact: Facts) -> Known:
        return known.adding(true=fact & truth.false, false=fact & truth.true)

    fact = max(
        each(known.still_to_show(truth)), key=lambda fact: opposite(fact).settled.bit_count()
    )
    codes = _codes_within(rules, opposite(fact))
    fitting = {clue.row: _fits(rules, codes, clue) for clue in clues}

    def fit_all(rows: Sequence[int]) -> Array:
        kept = np.ones(len(codes), bool)
        for row in rows:
            kept &= fitting[row]
        return kept

    rows = sorted(fitting, key=lambda row: -np.count_nonzero(fitting[row]))
    for row in list(rows):
        if not fit_all([other for other in rows if other != row]).any():
            rows.remove(row)
    left_without = {row: fit_all([other for other in rows if other != row]) for row in rows}
    last = min(rows, key=lambda row: np.count_nonzero(left_without[row]), default=0)
    tried = codes[left_without[last]] if last else codes
    examples = tuple(
        tuple(rules.palette[symbol] for symbol in code)
        for code in tried[:EXAMPLES].symbols().tolist()
    )
    result = Deduction(
        StepReason.SUPPOSE, tuple(sorted(rows)), fact & truth.true, fact & truth.false
    )
    clash = Clash(Fault.NO_CODE_FITS, last, number=len(tried), examples=examples)
    return known.step(result, chain=(known.step(result.opposite),), clash=clash)


def _could_be(code: Code, history: History) -> bool:
    return all(fits(code, guess, read_hint(guess, hint)) for guess, hint in history)


def _copies(counts: int, symbol: int) -> int:
    return (counts >> BITS * symbol & (1 << BITS) - 1).bit_count()


def _codes_within(rules: Rules, known: Known) -> Codes:
    needed = allowed = 0
    for symbol, colour in enumerate(rules.palette):
        needed |= (2 ** min(known.fewest(colour), BITS) - 1) << BITS * symbol
        allowed |= (2 ** min(known.most(colour), BITS) - 1) << BITS * symbol
    checked = np.uint64(needed) | ~np.uint64(allowed)
    holes = [
        np.array([not known.false & in_hole(colour, hole + 1) for colour in rules.palette])
        for hole in range(rules.pegs)
    ]
    kept = []
    for block in Position.opening(rules).left.blocks(BLOCK):
        codes = block[np.flatnonzero(block.counts & checked == needed)]
        for hole in sorted(range(rules.pegs), key=lambda hole: holes[hole].sum()):
            codes = codes[np.flatnonzero(holes[hole].take(codes.hole(hole)))]
        kept.append(codes)
    return Codes(
        rules.pegs,
        np.concatenate([codes.lanes for codes in kept]),
        np.concatenate([codes.counts for codes in kept]),
    )


def _fits(rules: Rules, codes: Codes, clue: Clue) -> Array:
    guess = Codes.of([[rules.palette.index(peg) for peg in clue.guess]])
    if clue.aligned:
        answers, answer = aligned.answers, aligned.answer_of(clue.aligned)
    else:
        answers, answer = packed.answers, packed.answer_of(clue.black, clue.pins - clue.black)
    blocks = [answers(guess, block)[0] == answer for block in codes.blocks(BLOCK)]
    return np.concatenate([np.zeros(0, bool), *blocks])
