"""Explained steps. Each conclusion must follow from the rows that its step names, and from what
earlier steps have said in words."""

import re
from collections import Counter

from tests.support.claims.reading import claim, no_claim
from tests.support.plain import plain_pins


class Reasoning:
    """What someone knows who has read the steps so far."""

    def __init__(self, game):
        self.game = game
        self.known = game.left_after(0)  # the codes that agree with all that was concluded
        self.begin_step()

    def begin_step(self):
        self.named, self.left_out, self.before_supposing = set(), Counter(), None

    def use(self, *rows):
        """The codes that also fit the rows that this step has named."""
        assert max(rows, default=0) <= (self.game.row or self.game.used)
        self.named |= {*rows}
        codes = self.known
        for row in self.named:
            fitting = {*self.game.fitting_only(row)}
            codes = [code for code in codes if code in fitting]
        return codes

    def conclude(self, holds, *rows):
        follows = all(map(holds, self.use(*rows)))
        self.known = [code for code in self.known if holds(code)]
        assert follows


def black(game, row, code=None):
    return game.score(row, code)[0]


def pins(game, row, code=None):
    return sum(game.score(row, code))


def counted(pegs):
    return Counter(peg.colour for peg in pegs)


def earners(game, row, code):
    return Counter(code) & Counter(game.guess(row))


def are_in_place(pegs):
    return lambda code: all(code[peg.hole - 1] == peg.colour for peg in pegs)


no_claim("Look at what you know so far.", "Step {n}.", "Close", "Next step")
no_claim("\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}")


@claim("You know that {facts}.", "That leaves no choice: {facts}.")
def is_known(game, facts):
    assert all(map(facts, game.steps.known))


@claim("So {facts}.")
def follows(game, facts):
    steps = game.steps
    if steps.before_supposing:
        steps.known, steps.before_supposing = steps.before_supposing, None
    steps.conclude(facts)


# One row, by itself


@claim("Row {row} earned no pin, so {facts}.")
def no_pin(game, row, facts):
    assert not pins(game, row)
    game.steps.conclude(facts, row)


@claim("Every peg of row {row} earned a pin, so the code has just those pegs, in some order.")
def all_pins(game, row):
    game.steps.conclude(lambda code: sorted(code) == sorted(game.guess(row)), row)


@claim("Row {row} has no black pin, so none of its pegs is in the right hole.")
def no_black(game, row):
    game.steps.conclude(lambda code: not black(game, row, code), row)


@claim("In row {row}, only the pegs with a black pin are in the right holes. So {facts}.")
def black_by_the_peg(game, row, facts):
    assert game.rules.aligned
    game.steps.conclude(facts, row)


@claim(
    "Row {row} has {peg} {times}, and {n} pin by it. So {facts}.",
    "Row {row} has {peg} {times}, and {n} pins by it. So {facts}.",
    "In row {row}, {peg} got no pin. So {facts}.",
)
def pins_by_the_pegs(game, row, peg, facts, times=None, n=0):
    guess = game.guess(row)
    own = [
        pin for pin, its in zip(plain_pins(game.secret, guess), guess, strict=True) if its == peg
    ]
    assert (game.rules.aligned, len(own) - own.count(".")) == (True, n)
    assert times in (None, len(own))
    game.steps.conclude(facts, row)


# What is known, by itself


@claim("You have found all the code’s pegs: {pegs}. So it has no others.")
@claim("Then all the code’s pegs are found: {pegs}.")
def code_is_full(game, pegs):
    game.steps.conclude(lambda code: Counter(code) == counted(pegs))


@claim(
    "You know that {peg} is in the code. It cannot be in hole {holes}, so {facts}.",
    "You know that {peg} is in the code {times}. It cannot be in hole {holes}, so {facts}.",
    "Then {peg} has nowhere else to go: {facts}.",
)
def nowhere_else(game, peg, facts, holes=(), times=1):
    for code in game.steps.known:
        assert code.count(peg) >= times
        assert peg not in (code[hole - 1] for hole in holes)
    game.steps.conclude(facts)


@claim("So no other hole is {peg}.", "Then no other hole is {peg}.")
def all_placed(game, peg):
    assert len({tuple(its == peg for its in code) for code in game.steps.known}) <= 1


@claim(
    "Apart from {peg}, the code can have no more than {pegs}. That does not fill it, so {facts}."
)
def fills_the_rest(game, peg, pegs, facts):
    assert len(pegs) < game.rules.pegs
    assert all({*(Counter(code) - counted(pegs))} <= {peg} for code in game.steps.known)
    game.steps.conclude(facts)


@claim(
    "The code still needs {pegs}, and they fit only holes {holes}. That fills those holes, so they "
    "have no other colour."
)
def holes_are_taken(game, pegs, holes):
    game.steps.conclude(lambda code: {code[hole - 1] for hole in holes} == {*counted(pegs)})


# One row, with what is known


@claim(
    "Only {pegs} can have earned the pin of row {row}, so {facts}.",
    "Only {pegs} can have earned the {n} pins of row {row}, so {facts}.",
)
def only_these(game, pegs, row, facts, n=1):
    assert n == pins(game, row)
    assert all({*earners(game, row, code)} <= {*counted(pegs)} for code in game.steps.known)
    game.steps.conclude(facts, row)


@claim(
    "Only {pegs} can have earned the black pin of row {row}, so it is right.",
    "Only {pegs} can have earned the {n} black pins of row {row}, so they are right.",
)
def only_these_black(game, pegs, row, n=1):
    assert n == black(game, row) == len(pegs)
    assert are_in_place(pegs)(game.guess(row))
    game.steps.conclude(are_in_place(pegs), row)


@claim(
    "That explains the only pin of row {row}, so {facts}.",
    "That explains the {n} pins of row {row}, so {facts}.",
)
def pins_are_explained(game, row, facts, n=1):
    assert n == pins(game, row) == min(pins(game, row, code) for code in game.steps.known)
    game.steps.conclude(facts, row)


@claim(
    "That explains the only black pin of row {row}, so its other pegs are in wrong holes.",
    "That explains the {n} black pins of row {row}, so its other pegs are in wrong holes.",
)
def blacks_are_explained(game, row, n=1):
    assert n == black(game, row) == min(black(game, row, code) for code in game.steps.known)
    game.steps.conclude(lambda code: black(game, row, code) == n, row)


def earned_white(game, row, code):
    pairs = zip(game.guess(row), plain_pins(code, game.guess(row)), strict=True)
    return Counter(peg for peg, pin in pairs if pin == "w")


@claim("Row {row} has no white pin for {peg}, so {facts}.")
def no_white(game, row, peg, facts):
    assert not any(earned_white(game, row, code)[peg] for code in game.steps.use(row))
    game.steps.conclude(facts)


@claim(
    "So the white pin of row {row} is for {pegs}. There is no other, so {facts}.",
    "So the {n} white pins of row {row} are for {pegs}. There are no others, so {facts}.",
)
def whites_are_explained(game, row, pegs, facts, n=1):
    assert n == len(pegs)
    assert all(earned_white(game, row, code) == counted(pegs) for code in game.steps.use(row))
    game.steps.conclude(facts)


@claim("Row {row} earned {n} pins, and without {peg} it could earn only {count}. So {facts}.")
def colour_is_needed(game, row, n, peg, count, facts):
    assert n == pins(game, row)
    for earned in (earners(game, row, code) for code in game.steps.known):
        assert earned.total() - earned[peg] <= count
    game.steps.conclude(facts, row)


@claim(
    "Row {row} has {peg} {times}, but at most {n} pin for it. So {facts}.",
    "Row {row} has {peg} {times}, but at most {n} pins for it. So {facts}.",
)
def too_few_pins(game, row, peg, times, n, facts):
    assert game.guess(row).count(peg) == times
    assert all(earners(game, row, code)[peg] <= n for code in game.steps.use(row))
    game.steps.conclude(facts)


@claim(
    "One peg of row {row} earned no pin, so the code has one peg that this row lacks.",
    "{n} pegs of row {row} earned no pin, so the code has {n} pegs that this row lacks.",
)
def lacks_pegs(game, row, n=1):
    game.steps.use(row)
    assert {lacking.total() for lacking in what_the_row_lacks(game)} == {n}


def what_the_row_lacks(game):
    (row,) = game.steps.named
    return [Counter(code) - Counter(game.guess(row)) for code in game.steps.use()]


@claim("That is {pegs}, so {facts}.")
def lacks_these(game, pegs, facts):
    assert all(lacking == counted(pegs) for lacking in what_the_row_lacks(game))
    game.steps.conclude(facts)


@claim(
    "Only {peg} is left for that, so {facts}.",
    "Without {peg}, only {pegs} would be left for that. So {facts}.",
)
def lacks_this_colour(game, peg, facts, pegs=()):
    assert all({*(lacking - counted(pegs))} == {peg} for lacking in what_the_row_lacks(game))
    game.steps.conclude(facts)


# Several rows


@claim("Leave out what this explains: {words}.")
def pins_are_left_out(game, words):
    for n, kind, row in re.findall(r"(\d) (black )?pins? of row (\d+)", words):
        count, row = black if kind else pins, int(row)
        game.steps.left_out[row] = int(n)
        assert all(count(game, row, code) >= int(n) for code in game.steps.known)


def rest(count, game, row, code=None):
    return count(game, row, code) - game.steps.left_out[row]


@claim(
    "Row {row} has {n} more black pin than row {other}. Where they differ, only {pegs} can have "
    "earned it. So {facts}.",
    "Row {row} has {n} more black pins than row {other}. Where they differ, only {pegs} can have "
    "earned them. So {facts}.",
)
def more_blacks(game, row, n, other, pegs, facts):
    assert n == rest(black, game, row) - rest(black, game, other) == len(pegs)
    assert are_in_place(pegs)(game.guess(row))
    assert all(map(are_in_place(pegs), game.steps.use(row, other)))
    game.steps.conclude(facts)


@claim(
    "Row {row} has {n} more pin than row {other}. Of the pegs that row {other} lacks, only {pegs} "
    "can have earned it. So {facts}.",
    "Row {row} has {n} more pins than row {other}. Of the pegs that row {other} lacks, only {pegs} "
    "can have earned them. So {facts}.",
)
def more_pins(game, row, n, other, pegs, facts):
    assert n == rest(pins, game, row) - rest(pins, game, other) == len(pegs)
    assert counted(pegs) <= Counter(game.guess(row)) - Counter(game.guess(other))
    game.steps.conclude(facts, row, other)


@claim(
    "Rows {rows} have equally many black pins, and only hole {hole} could set them apart. "
    "So {facts}."
)
def one_hole_differs(game, rows, hole, facts):
    for code in game.steps.known:
        right_there = [code[hole - 1] == game.guess(row)[hole - 1] for row in rows]
        elsewhere = [rest(black, game, row, code) for row in rows]
        assert elsewhere[0] - right_there[0] == elsewhere[1] - right_there[1]
    assert rest(black, game, rows[0]) == rest(black, game, rows[1])
    game.steps.conclude(facts, *rows)


def as_many(count):
    def check(game, rows, row, other, facts, pegs=()):
        assert ({row, other}, rest(count, game, row)) == ({*rows}, rest(count, game, other))
        assert counted(pegs) <= Counter(game.guess(other))
        for code in game.steps.known:
            assert rest(count, game, row, code) <= rest(count, game, other, code)
        game.steps.conclude(facts, *rows)

    return check


claim(
    "Rows {rows} have equally many black pins, and every peg that may be right in row {row} is in "
    "row {other} too. That leaves none for the other pegs of row {other}, so {facts}."
)(as_many(black))
claim(
    "Rows {rows} have equally many pins, and every peg that may have earned one in row {row} is in "
    "row {other} too. That leaves none for {pegs}, so {facts}."
)(as_many(pins))


@claim(
    "Rows {rows} have {n} pins between them, each for a different peg. That makes up the whole "
    "code, so {facts}."
)
def pins_add_up(game, rows, n, facts):
    assert n == sum(rest(pins, game, row) for row in rows) <= game.rules.pegs
    game.steps.conclude(facts, *rows)


@claim(
    "Rows {rows} have {n} black pins between them, each for a different peg, in holes {holes}. So "
    "each of those holes has its colour from one of those rows."
)
def blacks_add_up(game, rows, n, holes):
    assert n == sum(rest(black, game, row) for row in rows) == len(holes)
    offered = {hole - 1: {game.guess(row)[hole - 1] for row in rows} for hole in holes}
    game.steps.conclude(lambda code: all(code[hole] in offered[hole] for hole in offered), *rows)


# Supposing


@claim("Suppose that {facts}.")
def supposes(game, facts):
    steps = game.steps
    steps.before_supposing, steps.known = steps.known, [*filter(facts, steps.known)]


@claim(
    "To give row {row} its pins, {facts}.",
    "To give row {row} its black pins, {facts}.",
    "Then row {row} has no pin to spare, so {facts}.",
    "Then row {row} has no black pin to spare, so {facts}.",
)
def follows_from_a_row(game, row, facts):
    game.steps.conclude(facts, row)


def would_earn(count, sign):
    def check(game, row, n=1):
        game.steps.use(row)
        assert n == count(game, row)
        assert all(sign * (count(game, row, code) - n) > 0 for code in game.steps.known)

    return check


for _count, _kind in ((black, "black pin"), (pins, "pin")):
    claim(
        f"But then row {{row}} would have earned more than one {_kind}.",
        f"But then row {{row}} would have earned more than {{n}} {_kind}s.",
    )(would_earn(_count, +1))
    claim(
        f"But then row {{row}} could not have earned its {_kind}.",
        f"But then row {{row}} could not have earned {{n}} {_kind}s.",
    )(would_earn(_count, -1))


@claim(
    "But then no colour is left for hole {hole}.",
    "But then there is no hole left for {peg}.",
    "But then {peg} is in more holes than it can be.",
    "But then the code needs more than its {n} holes.",
    "But then too few pegs are left to fill {n} holes.",
    "But no code has that and all else that you know.",
)
def no_code_is_left(game, n=None, **where):
    assert (game.steps.known, n in (None, game.rules.pegs)) == ([], True)


@claim("With row {rows},", "With rows {rows},", "With what you know,")
def names_rows(game, rows=()):
    game.steps.use(*rows)


@claim(
    "that leaves only the code {codes}, and it does not fit row {row}.",
    "that leaves only the codes {codes}, and none of them fits row {row}.",
    "that leaves {n} codes, such as {codes}, and none of them fits row {row}.",
)
def none_of_them_fits(game, codes, row, n=None):
    left = game.steps.use()
    assert ({*codes} <= {*left}, n or len(codes)) == (True, len(left))
    assert not game.steps.use(row)


# When no step is left


def possibilities(game, codes):
    holes = [{*colours} for colours in zip(*codes, strict=True)]
    counts = [[code.count(colour) for code in codes] for colour in game.rules.palette]
    return holes, [(min(copies), max(copies)) for copies in counts]


@claim("Nothing more follows from these rows.")
def nothing_more_follows(game):
    assert possibilities(game, game.steps.known) == possibilities(game, game.left)


@claim("There is no row to go by yet.")
def no_row_yet(game):
    assert not game.guesses


@claim("The rows leave just one code: {codes}")
def one_code_is_left(game, codes):
    assert codes == game.left


@claim("Your next row could find out whether the code has {pegs}.")
def colours_are_in_doubt(game, pegs):
    assert all({peg.colour in code for code in game.left} == {True, False} for peg in pegs)


@claim("Your next row could find the right hole for {pegs}.")
def colours_are_still_to_place(game, pegs):
    for colour in counted(pegs):
        assert all(colour in code for code in game.left)
        assert len({tuple(peg == colour for peg in code) for code in game.left}) > 1


@claim("Your next row could find out whether hole {hole} is {pegs}.")
def hole_is_in_doubt(game, hole, pegs):
    assert len(pegs) > 1
    assert {*counted(pegs)} <= {code[hole - 1] for code in game.left}
