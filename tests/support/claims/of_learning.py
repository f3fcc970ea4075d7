"""What lessons and puzzles say, besides their steps."""

from tests.support.claims.reading import claim, no_claim

no_claim(
    "Put it right.",
    "Now the pins lie in a tray, in any order.",
    "Then put row 3 right.",
    "Press the pencil and cross out {pegs}. Press it again, and find the code.",
    "Cross out what cannot be, and fill the top row.",
)


@claim(
    "Black pin: {peg} is in the right hole. White pins: {pegs} are in the code, but in other holes."
)
def first_row_is_put_into_words(game, peg, pegs):
    guess = game.guess(1)
    for code in game.left:
        assert [its for its, hidden in zip(guess, code, strict=True) if its == hidden] == [peg]
        assert sorted(code) == sorted([peg, *(other.colour for other in pegs)])


@claim("Which peg earned the pin of row 1? Row 2 tells you.")
def second_row_tells_which(game):
    assert len({frozenset(code) & {*game.guess(1)} for code in game.left_after(2)}) == 1


@claim(
    "A code can repeat a colour. Count the pins: how often is {peg} in this one, and {pegs}? "
    "Row 3 shows where."
)
def pins_tell_how_often_and_where(game, peg, pegs):
    counts = {(code.count(peg), code.count(pegs[0].colour)) for code in game.left_after(2)}
    assert (len(counts), len(game.left_after(3))) == (1, 1)


@claim("Row {row} earned no pin.")
def earned_no_pin(game, row):
    assert game.score(row) == (0, 0)


@claim("Just one code fits all these rows.")
def one_code_fits(game):
    assert len(game.left) == 1


@claim("Not yet. With that code, row {row} would have got “{would}”, not “{hint}”.")
def wrong_code(game, row, would, hint):
    assert game.score(row, game.draft) == would != hint == game.score(row)


@claim("There is nothing more to explain: each hole has one colour left. Fill them in.")
def all_is_explained(game):
    assert game.steps.known == [game.secret]
