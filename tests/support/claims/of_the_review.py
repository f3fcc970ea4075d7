"""The review. Praise and blame are held to rows lost, as docs/coach.md defines that."""

import math
from statistics import mean

from tests.support.claims.brute_force import Facts, every_code, hint_for
from tests.support.claims.reading import claim


def losing(game, least, under=math.inf):
    return sum(least <= game.rows_lost(row) < under for row in game.rows)


def codes_before(game):
    return game.left_after(game.row - 1)


def own_parts(game):
    return game.parts(game.row, game.guess(game.row))


def coachs_parts(game):
    return game.parts(game.row, game.coachs_guess(game.row))


# The verdict


@claim("{n} row,", "{n} rows,")
def solved_in(game, n):
    assert (game.won, game.used) == (True, n)


@claim("Not solved,")
def not_solved(game):
    assert not game.won


@claim(
    "without a slip",
    *(f"with {{n}} blunder{s}" for s in ("", "s")),
    *(f"with {{count}} slip{s}" for s in ("", "s")),
    *(f"with {{n}} blunder{s} and {{count}} slip" for s in ("", "s")),
    "with {n} blunder and {count} slips",
)
def mistakes(game, n=0, count=0):
    assert (n, count) == (losing(game, 0.5), losing(game, 0.25, 0.5))


@claim("You looked at the code in this game.")
def looked(game):
    assert game.code_was_seen


@claim("The coach helped you in this game.")
def was_coached(game):
    assert game.coached


@claim("Without luck, good or bad, you would have needed {figure} rows.")
def without_luck(game, figure):
    assert (game.won, game.helped) == (True, False)
    assert figure == round(game.rows_without_luck, 1)


@claim("The coach needs {figure}.")
def coachs_average(game, figure):
    def rows_for(secret):
        own = Facts(game.rules, secret)
        while not own.won:
            own.guesses += (own.coachs_guess(own.used + 1),)
        return own.used

    if game.rules not in AVERAGES:
        AVERAGES[game.rules] = mean(map(rows_for, every_code(game.rules)[::7]))
    assert abs(figure - AVERAGES[game.rules]) <= 0.25


AVERAGES = {}


# A row's mark and title


@claim("Mark: {words}.")
def mark(game, words):
    lost = game.rows_lost(game.row)
    names = {"Best": 0.1, "none": 0.25, "Slip": 0.5, "Blunder": math.inf}
    assert words == next(name for name, under in names.items() if lost < under)


def title(sentence, least=0, under=math.inf, *, is_last=False):
    @claim(f"Row {{row}} {sentence}")
    def check(game, row):
        assert (row, row == game.rules.rows) == (game.row, is_last)
        assert (least <= game.rows_lost(row) < under, game.guess(row) == game.secret) == (
            True,
            False,
        )


title("could not be the code", 1, is_last=True)
title("was a fair last try", under=0.1, is_last=True)
title("was about as good as the coach’s", under=0.1)
title("was a fair guess", 0.1, 0.25)
title("cost you part of a row", 0.25, 0.5)
title("cost you about half a row", 0.5, 0.7)
title("cost you most of a row", 0.7, 0.95)
title("cost you a whole row", 0.95, 1.5)


@claim("Row {row} solved it")
def solved_it(game, row):
    assert game.guess(row) == game.secret


@claim("Row {row} was the coach’s own guess")
def is_the_coachs(game, row):
    assert game.guess(row) == game.coachs_guess(row)


@claim("The coach would play {codes}")
def coachs_guess(game, codes):
    assert codes == [game.coachs_guess(game.row)]


# Why it was a mistake


@claim("It overlooks what you knew after row {row}: {facts}.")
def overlooks(game, row, facts):
    assert (row < game.row, game.may_be_blamed(game.row)) == (True, True)
    assert (all(map(facts, game.left_after(row))), facts(game.guess(game.row))) == (True, False)


@claim("The last row has to be the code.")
def was_hopeless(game):
    assert (game.row, game.could_win(game.row)) == (game.rules.rows, False)


@claim("Only one code was left.")
def one_was_left(game):
    assert (len(codes_before(game)), game.could_win(game.row)) == (1, False)


@claim("It could not win. The coach’s guess could, and tells nearly as much.")
def could_not_win(game):
    assert (game.could_win(game.row), game.coachs_guess(game.row) in codes_before(game)) == (
        False,
        True,
    )
    assert len(coachs_parts(game)) >= 0.7 * len(own_parts(game))


@claim("All {before} codes give it the same pins, so it told you nothing.")
def told_nothing(game, before):
    assert list(own_parts(game).values()) == [before]


@claim("{n} of the {before} codes give it the same pins, so it could not tell them apart.")
def could_not_tell_apart(game, n, before):
    assert (n, before) == (max(own_parts(game).values()), len(codes_before(game)))
    assert (1 < n < before, game.may_be_blamed(game.row)) == (True, True)


@claim("{n} of the {before} codes have none of its colours, so it could not tell them apart.")
def have_none_of_its_colours(game, n, before):
    could_not_tell_apart(game, n, before)
    assert n == sum(not {*code} & {*game.guess(game.row)} for code in codes_before(game))


@claim("The coach’s guess leaves at most {n}.")
def coach_leaves(game, n):
    assert n == max(coachs_parts(game).values()) < max(own_parts(game).values())


# What came of it


@claim("Its hint left {after} of the {before} codes.")
def left(game, after, before):
    assert (before, after) == (len(codes_before(game)), len(game.left_after(game.row)))


@claim("Its hint was lucky, and left {after} of the {before} codes.")
def lucky(game, after, before):
    left(game, after, before)
    assert (game.luck(game.row) >= 0.5, game.code_was_seen) == (True, False)


@claim("Its hint was unlucky, and left {after} of the {before} codes.")
def unlucky(game, after, before):
    left(game, after, before)
    assert game.luck(game.row) <= -0.5


@claim(
    "Only one code was left, and you found it.",
    "{before} codes still fitted, and you picked the right one.",
)
def found_the_code(game, before=1):
    assert (game.guess(game.row), game.code_was_seen) == (game.secret, False)
    assert before == len(codes_before(game))


@claim("This is the code, which you had seen.")
def copied_the_code(game):
    assert (game.guess(game.row), game.code_was_seen) == (game.secret, True)


# The position before it


@claim("Before row {row}, {n} code fitted", "Before row {row}, {n} codes fitted")
def fitted(game, row, n):
    assert (row, n) == (game.row, len(codes_before(game)))


@claim("Hole {hole} can be: {pegs}")
def can_be(game, hole, pegs):
    assert {peg.colour for peg in pegs} == {code[hole - 1] for code in codes_before(game)}


@claim("Listed: {codes}")
def listed(game, codes):
    assert codes == codes_before(game)[:100]


@claim("Standing out: {codes}")
def standing_out(game, codes):
    (hint,) = {hint_for(game.rules, code, game.guess(game.row)) for code in codes}
    assert own_parts(game)[hint] == max(own_parts(game).values())
