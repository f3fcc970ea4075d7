"""What the board says of a hint, of the row in hand and of an ending, and the coach's answers."""

from itertools import permutations
from statistics import mean

from tests.support.claims.reading import claim, colours, no_claim
from tests.support.plain import plain_pins

no_claim(
    "Fill row 1 with colours, then confirm it.",
    "Tap colours to make your first guess.",
    "New here? Learn it in three minutes",
    "The pins don’t say which.",
    "Try the lessons",
    "The star marks your row. Can you beat it?",
    "Solve one by yourself to set a record.",
)

# Hints


@claim("A code of {n} pegs hides behind the red shield. Can you find it?")
def size_of_the_code(game, n):
    assert n == len(game.secret)


@claim("It may have a colour more than once.")
def may_repeat(game):
    assert game.rules.repeats


@claim("Row {row}")
def is_about_the_last_row(game, row):
    assert row == game.used


@claim("Row {row}: {hint}", "Row {row}: {hint}.")
def hint_of_a_row(game, row, hint):
    assert hint == game.score(row)


@claim(*(f"Hole {{hole}}: {{words}} pin{stop}" for stop in ("", ".")))
def aligned_pin(game, hole, words):
    assert plain_pins(game.secret, game.guesses[-1])[hole - 1] == words[0]


@claim("No pins: none of these colours is in the code.")
def no_colour_is_in_the_code(game):
    assert not {*game.guesses[-1]} & {*game.secret}


def in_place(guess, code):
    return sum(peg == hidden for peg, hidden in zip(guess, code, strict=True))


@claim("{n} black: {n} peg is in the right hole.", "{n} black: {n} pegs are in the right holes.")
def pegs_are_in_place(game, n):
    assert n == in_place(game.guesses[-1], game.secret)


@claim("{n} white: {n} peg belongs in another hole.", "{n} white: {n} pegs belong in other holes.")
def moving_pegs_puts_so_many_more_right(game, n):
    guess = game.guesses[-1]
    at_best = max(in_place(moved, game.secret) for moved in set(permutations(guess)))
    assert n == at_best - in_place(guess, game.secret)


def named_pegs_earned(game, pegs, pin):
    guess = game.guesses[-1]
    holes = {
        hole
        for peg in pegs
        for hole, colour in enumerate(guess, start=1)
        if colour == peg.colour and peg.hole in (0, hole)
    }
    earned = {hole for hole, its in enumerate(plain_pins(game.secret, guess), 1) if its == pin}
    assert (holes, len(pegs)) == (earned, len(earned))


@claim("Right colour, right hole: {pegs}.")
def earned_black(game, pegs):
    named_pegs_earned(game, pegs, "b")


@claim("Right colour, wrong hole: {pegs}.")
def earned_white(game, pegs):
    named_pegs_earned(game, pegs, "w")


@claim("Each pin sits by the peg that earned it.")
def hints_are_aligned(game):
    assert game.rules.aligned


# The row in hand


def with_those_pegs(game, codes):
    placed = [(hole, peg) for hole, peg in enumerate(game.draft) if peg is not None]
    return [code for code in codes if all(code[hole] == peg for hole, peg in placed)]


@claim("This is the same as row {row}. It would get the same pins.")
def was_played_before(game, row):
    assert game.draft == game.guess(row)


@claim("Strict rules: this guess does not fit the pins of row {row}.")
@claim("Your row cannot be the code: it does not fit the pins of row {row}.")
def that_row_rules_it_out(game, row):
    assert not with_those_pegs(game, game.fitting_only(row))


@claim("The pegs that you have placed cannot all be right: rows 1 to {row} rule that out.")
def those_rows_rule_it_out(game, row):
    assert not with_those_pegs(game, game.left_after(row))


@claim("Your row fits every hint: it could be the code.")
@claim("The coach suggests this row. It could be the code.")
def could_be_the_code(game):
    assert game.draft in game.left


@claim("The pegs that you have placed could all be right.")
def could_be_part_of_the_code(game):
    assert with_those_pegs(game, game.left)


@claim("Your row repeats a colour, and this code does not.")
def repeats_in_vain(game):
    placed = [peg for peg in game.draft if peg is not None]
    assert (len({*placed}) < len(placed), game.rules.repeats) == (True, False)


@claim("The coach suggests this row. It is not the code, but its pins will narrow the search.")
def narrows_the_search(game):
    assert game.draft not in game.left
    assert len(game.parts(game.used + 1, game.draft)) > 1
    assert game.used + 1 < game.rules.rows


@claim("{pegs}")
def reads_out_the_row(game, pegs):
    assert tuple(peg.colour for peg in pegs) == game.draft


@claim("{n} code left.", "{n} codes left.")
def codes_left(game, n):
    assert n == len(game.left)


# Endings


@claim("Secret code: {words}")
def shows_the_secret(game, words):
    assert colours(words) == game.secret


@claim("The shield is open. This game sets no record.", "You had seen the code.")
def was_seen(game):
    assert game.code_was_seen


@claim(*(f"Solved in {{n}} {rows}{stop}" for rows in ("row", "rows") for stop in ("", "!")))
def solved_in(game, n):
    assert (game.won, game.used) == (True, n)


@claim("Solved in {n} row, with help: no record.", "Solved in {n} rows, with help: no record.")
def solved_with_help(game, n):
    assert (game.won, game.used, game.helped) == (True, n, True)


@claim("Out of rows. This was the code.")
def out_of_rows(game):
    assert (game.won, game.used) == (False, game.rules.rows)


@claim("You gave up. This was the code.")
def gave_up(game):
    assert game.gave_up


def own_wins(games):
    return [game.used for game in games if game.won and not game.helped]


@claim("New record!")
def new_record(game):
    assert not game.helped
    assert all(game.used < rows for rows in own_wins(game.earlier_games))


@claim("The record was {n}.")
def old_record(game, n):
    assert n == min(own_wins(game.earlier_games))


@claim("Better than {n} of your {count} other games.")
def better_than(game, n, count):
    as_good = sum(rows <= game.used for rows in own_wins(game.earlier_games))
    assert (count, n) == (len(game.earlier_games), count - as_good)


@claim("Your best game with these rules.")
def best_game(game):
    assert all(game.used < rows for rows in own_wins(game.earlier_games))


@claim("Your wins take {figure} rows on average.")
def average_win(game, figure):
    assert figure == round(mean(own_wins([*game.earlier_games, game])), 1)


@claim("The chance of that was 1 in {n}.")
def won_by_chance(game, n):
    assert (game.guesses, game.code_was_seen) == ((game.secret,), False)
    assert n == len(game.left_after(0))


@claim("Row {row} did the most: {before} codes down to {after}.")
def did_the_most(game, row, before, after):
    sizes = [len(game.left_after(rows)) for rows in range(game.used + 1)]
    # A win is not compared, and no row is left in which to use what the board's last one tells.
    rivals = [one for one in game.rows if game.guess(one) != game.secret and one < game.rules.rows]
    assert (row in rivals, before, after) == (True, sizes[row - 1], sizes[row])
    assert before / after == max(sizes[one - 1] / sizes[one] for one in rivals)


@claim("Every row fitted the hints.")
def every_row_fitted(game):
    assert all(map(game.could_win, game.rows))


@claim("The hints left only this code.", "{n} codes were still possible.")
def left_at_the_end(game, n=1):
    assert n == len(game.left)


# Slips


@claim("Row {row} was row {other} again, so it told you nothing new.")
def played_again(game, row, other):
    assert (game.guess(row), other < row) == (game.guess(other), True)


@claim("Row {other} had ruled out {peg}, but row {row} used it.")
def used_a_colour_that_was_out(game, other, peg, row):
    assert (peg in game.guess(row), other < row, game.may_be_blamed(row)) == (True, True, True)
    assert not any(peg in code for code in game.fitting_only(other))


@claim("Row {other} had ruled out {peg} in hole {hole}, but row {row} tried it.")
def used_a_hole_that_was_out(game, other, peg, hole, row):
    assert (game.guess(row)[hole - 1], other < row, game.may_be_blamed(row)) == (peg, True, True)
    assert not any(code[hole - 1] == peg for code in game.fitting_only(other))


@claim("Row {row} did not fit the pins of row {other}. Look back before you confirm.")
def did_not_fit(game, row, other):
    assert (other < row, game.may_be_blamed(row)) == (True, True)
    assert not game.fits(game.guess(row), other)


@claim("Row {row} could not be the code.")
def could_not_win(game, row):
    assert (game.could_win(row), game.may_be_blamed(row)) == (False, True)
    game.row = row


@claim("It is the same as row {row}.")
def is_the_same_as(game, row):
    played_again(game, game.row, row)


@claim("It repeats a colour, and this code does not.")
def repeated_in_vain(game):
    assert len({*game.guess(game.row)}) < game.rules.pegs
    assert (game.rules.repeats, game.may_be_blamed(game.row)) == (False, True)


@claim("If it were the code, row {row} would have got “{would}”, not “{hint}”.")
def would_have_scored(game, row, would, hint):
    did_not_fit(game, game.row, row)
    assert (would, hint) == (game.score(row, game.guess(game.row)), game.score(row))


def would_have_had(pin):
    def check(game, row, hole):
        did_not_fit(game, game.row, row)
        would, did = (
            plain_pins(code, game.guess(row))[hole - 1]
            for code in (game.guess(game.row), game.secret)
        )
        assert pin == would != did

    return check


for _pin, _words in {"w": "a white pin", ".": "no pin"}.items():
    claim(f"If it were the code, row {{row}} would have {_words} at hole {{hole}}.")(
        would_have_had(_pin)
    )
