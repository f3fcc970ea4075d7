import csv
import io
import random
import re

import pytest
from django.utils import translation

from games.board import wording
from games.forms.typed_rows import (
    Unreadable,
    other_symbols,
    read_rows,
    symbols_in_words,
    write_code,
    write_rows,
)
from games.rules import Rules, score
from games.rules.scoring import align

TWO_ROWS = "1122:1,0 1344:0,1"


def plainly(text, **options):
    reading = read_rows(text, **options)
    return write_rows(reading.history, reading.symbols, between=" ")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1234 2 bulls 1 cow", "1234:2,1"),
        ("1234: 1 mucca e 2 tori\n1122: 1 tyr og ingen køer", "1234:2,1 1122:1,0"),
        ("1234 2B1C\n1122 1B", "1234:2,1 1122:1,0"),
        ("1234 2B\n1122 1A", "1234:0,2 1122:1,0"),
        ("1234 1N 2B", "1234:1,2"),
        ("ABCD 1A0B\nB A B A 0A 2B", "ABCD:1,0 BABA:0,2"),
        ("A B C 1 A 0 B", "ABC:1,0"),
        ("682 A=1 B=0", "682:1,0"),
        ("1234 ●●○\n1122 none", "1234:2,1 1122:0,0"),
        ("1 2 3 4 b w", "1234:1,1"),
        ("10 13: 0,0", "1013:0,0"),
        ("1-2-3:1,0", "123:1,0"),
        ("1-2-3:1,0\n12345:0,0", "1-2-3:1,0 12345:0,0"),
        ("1 1122 1,0", "1122:1,0"),
        ("1 682: 1A0B\n2 614: 0A1B", "682:1,0 614:0,1"),
        ("1) 682: 1A0B", "682:1,0"),
        ("1 1 2 2 1 0\n2 3 4 4 0 1", "1122:1,0 2344:0,1"),
        ("1. 1122 -> 1,0 2. 1344 -> 0,1", TWO_ROWS),
        ("1122 1,0 1344:0,1", TWO_ROWS),
        ("2 1344 0 1\n1 1122 1 0", "1344:0,1 1122:1,0"),
        ("- 1122 1,0\n- 1344 0,1", TWO_ROWS),
        ("1 1 2 2 - 1,0\n1 3 4 4 - 0,1", TWO_ROWS),
        ("Guess: 1122 Black: 1 White: 0\nGuess: 1344 Black: 0 White: 1", TWO_ROWS),
        ("Row 1: red, red, blue, blue. 1 black, 0 white.", "1122:1,0"),
        ("1122\n1\n0\n1344\n0\n1", TWO_ROWS),
        ("| Guess | W | B |\n|---|:-:|---|\n| **1122** | 0 | 1 |\n| 1344 | 1 | 0 |", TWO_ROWS),
        ("Puzzle 12\nDaily, 2026-03-04\n\nCode B W\n1122 1 0\n1344 0 1", TWO_ROWS),
        ("Turn,Peg 1,Peg 2,Peg 3,Black,White\n2,6,8,2,1,0\n5,6,1,4,0,1", "682:1,0 614:0,1"),
        ("p1,p2,p3,p4,p5,Black,White\n1,6,8,2,3,1,0\n2,6,1,4,3,0,1", "16823:1,0 26143:0,1"),
        ("Row Black White\n1 1 2 2 1 0", "1122:1,0"),
        ("Round 2\nGuess 1: 1-1-2-2 10\nGuess 2: 1-3-4-4 01", TWO_ROWS),
        ("1 2 3 4 5 01", "12345:0,1"),
        ("1122:01,00", "1122:1,0"),
        ("A E E B D B 0 bulls, 3 cows", "AEEBDB:0,3"),
        ("- 1 2 2:1,0\n- 3 4 4:0,1", "-122:1,0 -344:0,1"),
        ("# Saved 2026-06-14\n,Guess,Black,White\n0,1122,1.0,0.0\n1,1344,0.0,1.0", TWO_ROWS),
        ("Bulls and cows\n1122 1 0\n1344 0 1", TWO_ROWS),
        ("Cows and bulls\n1122 1 bull\n1344 1 cow", TWO_ROWS),
        ("Guess White pins Black pins\n1122 0 1\n1344 1 white", TWO_ROWS),
        ("Guess (white/black)\n1122 0/1\n1344 1/0", TWO_ROWS),
        ("black,white,p1,p2,p3,p4\n1,0,1,1,2,2\n0,1,1,3,4,4", TWO_ROWS),
        ("Turn,Peg 1,Peg 2,Peg 3,Black,White\n1,6,8,2,1,0", "682:1,0"),
        ('sep=;\n="0123";1;0\n\'0456;0;1', "0123:1,0 0456:0,1"),
    ],
)
def test_what_could_be_misread_is_read_as_it_was_meant(text, rows):
    assert plainly(text) == rows


@pytest.mark.parametrize(
    ("text", "options", "note"),
    [
        ("", {}, "Read as 4 pegs, with the digits 1 to 6."),
        ("682 1A0B", {}, "Read as 3 pegs, with the digits 1 to 8. A is black and B is white."),
        ("1013 0,0", {}, "Read as 4 pegs, with the digits 0 to 5."),
        ("1013 0,0", {"colours": 10}, "Read as 4 pegs, with the digits 1 to 9 and 0."),
        ("12349 0,0", {}, "Read as 5 pegs, with the digits 0 to 9."),
        ("abdg 0,0", {}, "Read as 4 pegs, with the letters A to H."),
        ("GGBB 0,0", {"colours": 7}, "Read as 4 pegs, with the letters A to G."),
        ("rgby 0,0", {"symbols": "r, g, b, y"}, "Read as 4 pegs, with the letters R G B Y."),
        (
            "red red cyan 0,0",
            {},
            "Read as 3 pegs, with 1 to 8 for red, blue, green, yellow, purple, orange, cyan, pink.",
        ),
        (
            "\nNo.\tGuess\tWhite\tBlack\n1\t112-\t0\t1",
            {},
            "Read as 4 pegs, with the digits 1 to 6. A dash is an empty hole, so the code may have "
            "one too. Took line 2 for a heading: “No. Guess White Black”. The white pins come "
            "first, as it says. The number or dash that starts a line is not a peg.",
        ),
    ],
)
def test_it_says_how_it_read_the_rows(text, options, note):
    assert read_rows(text, **options).note == note


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("1122 1,0\n\n1344", {}, "Line 3: “1344” is not a guess with its pins"),
        ("123\t1\t0\n1344\t0\t1\n3526\t1\t2", {}, "Line 1 (123 1 0): A row on this board has 4"),
        ("1344\t0\t1\n123\t1\t0", {}, "If a spreadsheet dropped a 0 from its start"),
        ("682 1A0B\n614 3A1B", {}, "Line 2 (614 3A1B): There is room for only 3 pins."),
        ("1\t2\t3\t1\t\t1\n1\t2\t4\t1\t1\t", {}, "Line 1 (1 2 3 1 1): A cell is empty."),
        ("1 1 2 2 1 0\n2 3 4 4 0 1\n3 5 2 6 1 2", {}, "could have 3 pegs or 4"),
        ("3 1122:1,0\n5 1344:0,1", {}, "Line 1"),
        ("1,122\t1\t0", {}, "not a guess with its pins"),
        ("Cows and bulls\n1122 1 0", {}, "Line 1 (Cows and bulls): This may mean that the white"),
        ("Guess,Misplaced,Correct\n1122,1,0", {}, "the white pins come first"),
        ("a1,a2,a3,Black,White,Total\n1,2,3,1,0,1", {}, "Leave out the columns that follow"),
        ("White,Black,p1,p2,p3,Turn\n0,1,6,8,2,1", {}, "Put the columns in this order"),
        ("p3,p2,p1,Black,White\n2,8,6,1,0", {}, "Put the columns in this order"),
        ("Black,p1,p2,p3,White\n1,6,8,2,0", {}, "Put the columns in this order"),
        ("p1,p2,p3,p4,Black,White\n1,2,3,1,1,", {}, "Line 2 (1,2,3,1,1,): A cell is empty."),
        ("1122 1A0B\n1344 1b1w", {}, "Line 2 (1344 1b1w): It is not clear which of A, B, W"),
        ("1122 1H2B", {}, "It is not clear which of B, H"),
        ("BBBB 0,0\nGGBB 1,0", {}, "Line 2 (GGBB 1,0): These letters could be the board’s or the"),
        ("RGBW 1,0", {}, "R is not one of the board’s letters, A to J. If the letters are the"),
        ("1I22 1,0", {}, "hole 2 is not in this game’s palette. The symbols are 1 to 6."),
        ("10?3 1,0", {}, "hole 3 is not in this game’s palette. The symbols are 0 to 5."),
        ("red red blue 1,0", {"symbols": "RGB"}, "hole 1 is not in this game’s palette"),
        ("1234561 1,0", {}, "A code has 3 to 6 pegs."),
        ("", {"pegs": 7}, "A code has 3 to 6 pegs."),
        ("", {"colours": 11}, "A palette has 2 to 10 colours."),
        ("", {"symbols": "A-K"}, "Give 2 to 10 symbols"),
        ("", {"symbols": "RGBbYO"}, "The symbols have B twice."),
        ("", {"symbols": "12:"}, "“:” cannot stand for a colour."),
        ("", {"symbols": "RGB", "colours": 6}, "There are 6 colours, but 3 symbols."),
        ("1122:1,0\n" * 21, {}, "at most 20 rows"),
        ("1122:1,0 " * 400, {}, "at most 20 rows"),
        ("æ" * 2049, {}, "the most is 4 kB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_cannot_be_read_names_the_line_and_the_cause(text, options, message):
    with pytest.raises(Unreadable, match=re.escape(message)):
        read_rows(text, **options)


@pytest.mark.parametrize(
    "first",
    [
        *("1122", "112 1,0", "l122 1,0", "1122 1 blak", "1. 1122 one blak", "Guess 1: 1122 1 blak"),
        *("1 1 2 2 1 blak", "rde red blue blue", "First 1122 1,0", "xyzw bw", "1122 black white"),
        *("Guess 1: 1122", "Row 1: 1 1 2 2 1 blak", "Guess 1 1122 black white"),
    ],
)
def test_a_mistyped_first_row_is_not_taken_for_a_heading(first):
    with pytest.raises(Unreadable, match=r"^Line 1"):
        read_rows(f"{first}\n1344 0,1\n3526 1,2")


def test_messages_and_notes_are_translated():
    with translation.override("da"):
        assert read_rows("682 1A0B").note.endswith("A er sort, og B er hvid.")
    with translation.override("it"), pytest.raises(Unreadable, match=r"^Linea 2.*iniziali"):
        read_rows("AABB 1,0\nAAGG 0,0")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (" r g,b; y ", "R G B Y"),
        ("0 \N{EN DASH} 9", "0 to 9"),
        ("a to h", "A to H"),
        ("1..8", "1 to 8"),
        ("1-10", "1 to 9 and 0"),
        ("1-4, a-c", "1 2 3 4 A B C"),
        ("R-G-B-Y", "R G B Y"),
        ("A-C-E", "A C E"),
    ],
)
def test_symbols_may_be_typed_loosely(typed, words):
    reading = read_rows("", symbols=typed)
    assert symbols_in_words(reading.symbols, reading.rules.colours) == words


def test_the_other_usual_symbols_that_hold_the_rows_are_offered():
    assert other_symbols(read_rows("1122 1,0")) == ["012345", "12345678", "0123456789"]
    assert other_symbols(read_rows("1096 1,0")) == []
    assert other_symbols(read_rows("AAB- 1,0")) == ["ABCDEFGH", "ABCDEFGHIJ"]


def play(chance, rules, rows):
    secret, *guesses = (tuple(chance.choices(rules.palette, k=rules.pegs)) for _ in range(rows + 1))
    tell = [score, align] if rules.aligned else [score]
    return tuple((guess, chance.choice(tell)(secret, guess)) for guess in guesses)


def test_a_guess_may_spell_the_name_of_a_pin():
    rows = "TORT:1,0 TORO:2,0 SORT:0,1"
    assert plainly(rows, symbols="RGBOTS") == rows


def test_it_reads_back_what_it_writes():
    chance = random.Random(1)
    for _ in range(400):
        symbols = chance.choice(["", "", "0123456789", "BW", "ABC", "RED", "ROW1", "CODE", "NOE"])
        options = {"pegs": chance.randint(3, 6), "colours": len(symbols) or chance.randint(2, 10)}
        options |= {name: chance.random() < 0.5 for name in ("empty", "aligned", "strict")}
        rules = Rules(**options)
        history = play(chance, rules, chance.choice([0, 1, 2, 3, 20]))
        text = write_rows(history, symbols, between=chance.choice("\n "))
        assert read_rows(text, symbols=symbols, **options)[:3] == (rules, symbols, history), text


HINTS = [
    *("{0},{1}", "{0} {1}", "({0}, {1})", "{0}/{1}", "{0}{1}", "{0}A{1}B", "{0}b {1}w", "{0}B{1}C"),
    *("{0} bulls, {1} cows", "{1} white and {0} black", "Black: {0}, White: {1}", "A={0} B={1}"),
    *("{0} neri e {1} bianchi", "{0} tori {1} mucche", "{0} sorte, {1} hvide", "{0} tyre {1} køer"),
]


def as_lines(chance, rows):
    start = chance.choice(["", "{}. ", "{}) ", "#{} ", "Guess {}: ", "• "])
    gap, mark = chance.choice(["", " ", ", ", "-"]), chance.choice([":", " ", " -> ", " = ", "\t"])
    hint = chance.choice(HINTS)
    lines = [
        f"{start.format(number)}{gap.join(guess)}{mark}{hint.format(*pins)}"
        for number, (guess, pins) in enumerate(rows, start=1)
    ]
    title = chance.choice([[], ["Puzzle 7", ""], ["Crack the code!"]])
    return chance.choice(["\n", "\r\n", "\r", "\n\n", " \n"]).join(title + lines)


def as_a_spreadsheet(chance, rows):
    order, numbered, split = chance.choice([1, -1]), chance.randrange(2), chance.randrange(2)
    names = chance.choice([["Black", "White"], ["Tori", "Mucche"], ["sorte", "hvide"], ["A", "B"]])
    holes = [f"Peg {hole + 1}" for hole in range(len(rows[0][0]))] if split else ["Guess"]
    saved = io.StringIO()
    quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    sheet = csv.writer(saved, delimiter=chance.choice(",;\t"), quoting=quoting)
    spare = [""] * chance.randrange(3)
    sheet.writerow(["#"] * numbered + holes + names[::order] + spare)
    for number, (guess, pins) in enumerate(rows, start=1):
        cells = list(guess) if split else [guess]
        sheet.writerow([number] * numbered + cells + list(pins)[::order] + spare)
    sheet.writerow(["", "", ""])
    return saved.getvalue()


@pytest.mark.parametrize("spell", [as_lines, as_a_spreadsheet])
def test_a_position_is_read_alike_in_each_spelling(spell):
    chance = random.Random(2)
    for _ in range(400):
        symbols = chance.choice(["123456", "012345", "0123456789", "ABCDEF", "RGBYOP"])
        rules = Rules(chance.randint(3, 6), len(symbols))
        history = play(chance, rules, chance.randint(1, 6))
        text = spell(chance, [(write_code(guess, symbols), pins) for guess, pins in history])
        text = chance.choice([str, str.lower, str.upper])(text)
        text = chance.choice(["", "\ufeff"]) + text.replace(" ", chance.choice(" \xa0"))
        try:
            rows = plainly(text, symbols=symbols if symbols == "RGBYOP" else "")
        except Unreadable as error:  # Single pegs that start with 1, 2, 3 may be numbered lines.
            assert "Say how many pegs" in str(error), text  # noqa: PT017
            rows = plainly(text, symbols=symbols, pegs=rules.pegs)
        assert rows == write_rows(history, symbols, between=" "), text


@pytest.mark.parametrize("language", ["en", "it", "da"])
def test_colours_are_read_by_name_in_each_language(language):
    with translation.override(language):
        names = [str(name) for name in wording.COLOURS]
    text = f"1. {' '.join(names[:5])} 1,0\n2. {', '.join(names[5:]).title()}: 0,1"
    assert plainly(text) == "12345:1,0 67890:0,1"


def test_any_text_is_read_or_refused_with_a_message():
    chance = random.Random(3)
    bits = [*"0129abwAGRİß٣²%.,:;-=|#()\t\n\0\ud800   ", "1122", " 1,0", "red", "Guess", "white"]
    outcomes = set()
    for _ in range(2000):
        text, symbols = ("".join(chance.choices(bits, k=size)) for size in (8, 2))
        try:
            text = chance.choice(["", "1122 "]) + text + chance.choice(["", ":1,0", "\n1122 1,0"])
            outcomes.add(bool(read_rows(text, symbols=chance.choice(["", "", symbols])).note))
        except Unreadable as error:
            outcomes.add(type(str(error).encode()))
    assert outcomes == {True, bytes}
