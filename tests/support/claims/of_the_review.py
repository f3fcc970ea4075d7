"""The review. Praise and blame are held to skill, as docs/coach.md defines it."""

from tests.support.claims.reading import claim

STRONG, FAIR = 90, 70


def misses(game):
    return [row for row in game.rows if game.guess(row) != game.secret]


def wasted(game):
    return [row for row in game.rows if game.was_wasted(row)]


def deserves_praise(game, skill):
    assert (wasted(game), game.code_was_seen) == ([], False)
    assert all(game.skill(row) >= skill for row in misses(game))


# The verdict


@claim("You looked at the code in this game.")
def looked(game):
    assert game.code_was_seen


@claim("Right first time: pure luck!")
def pure_luck(game):
    assert (game.guesses, game.code_was_seen) == ((game.secret,), False)


@claim("Very well played.")
def very_well_played(game):
    assert game.won
    deserves_praise(game, STRONG)


@claim("A good game.")
def good_game(game):
    assert game.won
    deserves_praise(game, FAIR)


@claim("A good start, but the game ended with rows to spare.")
def good_start(game):
    assert game.gave_up
    deserves_praise(game, FAIR)


@claim("Good guesses, even if they did not get there.")
def good_guesses(game):
    assert not game.won
    deserves_praise(game, FAIR)


@claim("Solved.")
def solved(game):
    assert game.won


@claim("Not solved.")
def not_solved(game):
    assert not game.won


@claim("The last row could not be the code.")
def last_row_could_not_win(game):
    assert not game.could_win(game.rules.rows)


@claim("{n} row was wasted.", "{n} rows were wasted.")
def rows_were_wasted(game, n):
    assert n == len(wasted(game))


@claim("{n} guess could have told you much more.", "{n} guesses could have told you much more.")
def guesses_were_weak(game, n):
    assert n == sum(game.skill(row) < FAIR for row in misses(game))


# The summary


@claim(
    "{n} row. With average luck: {figure}",
    "{n} rows. With average luck: {figure}",
    "Not solved, which counts as {n} rows. With average luck: {figure}",
    "Stopping early counts as {n} rows, one more than the board has. With average luck: {figure}",
)
def with_average_luck(game, n, figure):
    assert (n, game.helped) == (game.rows_counted, False)
    assert figure == round(game.rows_without_luck, 1)


@claim("Luck was on your side.")
def lucky(game):
    assert (game.rows_without_luck > game.rows_counted, game.code_was_seen) == (True, False)


@claim("Luck was against you.")
def unlucky(game):
    assert game.rows_without_luck < game.rows_counted


@claim(
    "Row {rows} did not fit what you already knew.",
    "Rows {rows} did not fit what you already knew.",
)
def rows_did_not_fit(game, rows):
    assert all(game.may_be_blamed(row) and not game.could_win(row) for row in rows)


# Each row


@claim("{before} → {after}")
def codes_before_and_after(game, before, after):
    assert (before, after) == (len(game.left_after(game.row - 1)), len(game.left_after(game.row)))


@claim("Skill {n}")
def skill_of_the_row(game, n):
    assert n == game.skill(game.row)


@claim("Luck {n}")
def luck_of_the_row(game, n):
    guess, sizes = game.guess(game.row), game.parts(game.row, game.guess(game.row))
    to_find = [size for size in sizes.values() for _code in range(size)]
    if guess in game.left_after(game.row - 1):
        to_find[to_find.index(1)] = 0
    left = len(game.left_after(game.row)) - (guess == game.secret)
    worse = sum((size > left) + (size == left) / 2 for size in to_find)
    assert (n, game.code_was_seen) == (round(100 * worse / len(to_find)), False)


@claim("Coach {codes}")
def coachs_guess(game, codes):
    assert codes == [game.coachs_guess(game.row)]


@claim("The coach would have played this too.")
def is_the_coachs(game):
    assert game.guess(game.row) == game.coachs_guess(game.row)


@claim("A strong guess, about as good as the coach’s.")
def is_strong(game):
    assert (game.skill(game.row) >= STRONG, game.row < game.rules.rows) == (True, True)


@claim("Another strong guess, which left {after} of the {before} codes.")
def is_strong_too(game, after, before):
    is_strong(game)
    codes_before_and_after(game, before, after)


@claim("It could not be the code, but it was a good way to split the {before} codes.")
def splits_well(game, before):
    is_strong(game)
    assert (game.could_win(game.row), before) == (False, len(game.left_after(game.row - 1)))


@claim("It could have been the code, but the coach’s guess was likely to tell you more.")
def tells_less(game):
    row = game.row
    assert game.could_win(row)
    assert game.information(row, game.guess(row)) < game.information(row, game.coachs_guess(row))


@claim("This one fitted too, and left {after} of the {before} codes.")
def fitted_too(game, after, before):
    assert game.could_win(game.row)
    codes_before_and_after(game, before, after)


@claim("It overlooks what you knew after row {row}: {facts}.")
def overlooks(game, row, facts):
    assert (row < game.row, game.may_be_blamed(game.row)) == (True, True)
    assert (all(map(facts, game.left_after(row))), facts(game.guess(game.row))) == (True, False)


@claim("Like row {row}, it could not be the code.")
def could_not_win_either(game, row):
    assert (game.could_win(row), game.could_win(game.row)) == (False, False)
    assert game.may_be_blamed(game.row)


@claim("Row {row} told you nothing new.")
def told_nothing(game, row):
    assert (row, game.left_after(row)) == (game.row, game.left_after(row - 1))


@claim("The last row has to be the code, and this one could not be.")
def was_hopeless(game):
    assert (game.row, game.could_win(game.row)) == (game.rules.rows, False)


@claim("A fair last try: it was one of the {before} codes that still fitted.")
def last_try(game, before):
    assert (game.row, game.could_win(game.row)) == (game.rules.rows, True)
    assert before == len(game.left_after(game.row - 1))


@claim(
    "Only one code was left, and you found it.",
    "{before} codes still fitted, and you picked the right one.",
)
def found_the_code(game, before=1):
    assert (game.guess(game.row), game.code_was_seen) == (game.secret, False)
    assert before == len(game.left_after(game.row - 1))


@claim("This is the code, which you had seen.")
def copied_the_code(game):
    assert (game.guess(game.row), game.code_was_seen) == (game.secret, True)
