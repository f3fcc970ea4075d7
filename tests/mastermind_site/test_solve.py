import io
import json
import shlex

import pytest
from django.core.management import CommandError, call_command

from games.forms.typed_rows import read_rows
from mastermind_site.management.commands.solve import Command
from tests.support.server import manage


def test_it_prints_the_codes_left_and_a_guess(capsys):
    call_command("solve", "1122:1,0", "aCDd:0,1", "3526:1,2", "1462:1,1")
    assert capsys.readouterr().out == (
        "Codes left: 1\nNext guess: 3632\n"
        "Read as 4 pegs, with the digits 1 to 6. For other colours, give --colours or --symbols.\n"
    )


def test_json_and_a_guess_that_starts_with_an_empty_hole(tmp_path):
    result = manage(tmp_path, "solve", "---:1,0", "--pegs", 3, "--json", "-12:3,0", "--no-repeats")
    assert json.loads(result.stdout) == {"remaining": 1, "guess": "-12", "codes": ["-12"]}


def test_answers_that_fit_no_code_name_the_row_and_fail(tmp_path):
    result = manage(tmp_path, "solve", "1111:1,0", "1122:0,0", "3333:0,0")
    assert (result.returncode, result.stdout) == (1, "")
    assert "none is left after row 2" in result.stderr
    assert "Rows 1 (1111:1,0) and 2 (1122:0,0) contradict each other." in result.stderr
    assert "Read as 4 pegs" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["1122"], "not a guess with its pins"),
        (["1122:1"], "not a guess with its pins"),
        (["1122:-1,0"], "not a guess with its pins"),
        (["--pegs=4", "112:1,0"], "112:1,0: A row on this board has 4 holes"),
        (["--colours=6", "1127:1,0"], "hole 4 is not in this game’s palette"),
        (["1122:3,2"], "room for only 4 pins"),
        (["1122:1,0", "1 1 2:1,0"], "1 1 2:1,0: A row on this board has 4 holes, not 3"),
        (["1122:1", "1", "3", "4", "4:0,1"], "3 4 4:0,1: A row on this board has 4 holes, not 3"),
        (["1122:1,0,2"], "“2” is not a guess with its pins"),
        (["1122:b.w"], "not a guess with its pins"),
        (["11.2:1,0"], "not a guess with its pins"),
        (["()"], "not a guess with its pins"),
        (["1122:1b2b"], "counts one kind of pin twice"),
        (["1122:bbbww"], "room for only 4 pins"),
        (["red red blue black:1,0"], "“black” is not a peg. The colours are red, blue, green"),
        (["r r b b:1,0"], "R is not one of the board’s letters"),
        (["--colours=6", "red red blue cyan:1,0"], "hole 4 is not in this game’s palette"),
        (["1234:bbbw"], "Took bbbw as aligned hints"),
        (["1234:3,1"], r"Row 1 \(1234:3,1\) is impossible by itself"),
        (["--pegs=0", "1122:1,0"], "3 to 6 pegs"),
        (["--pegs=9"], "3 to 6 pegs"),
        (["--colours=3", "--no-repeats"], "need at least 4 colours"),
    ],
)
def test_a_malformed_argument_says_what_is_wrong(arguments, reason):
    with pytest.raises(CommandError, match=reason):
        call_command("solve", *arguments)


@pytest.fixture
def solve(capsys):
    """Takes a line as it is typed in a shell."""

    def run(line):
        Command().run_from_argv(["manage.py", "solve", *shlex.split(line)])
        return capsys.readouterr()

    return run


def full_width(text):
    """As a Japanese keyboard types it."""
    return "".join("\u3000" if sign == " " else chr(ord(sign) + 0xFEE0) for sign in text)


GUESSES = [
    *("1 1 2 2", "1,1,2,2", "1, 1, 2, 2", "1-1-2-2", "11 22", "(1, 1, 2, 2)", "[1,1,2,2]"),
    *("AABB", "a a b b", "red red blue blue", "Red,RED,blue,Blue", "red-red-blue-blue"),
    *("rosso rosso blu blu", "Rød rød blå blå"),
]
COUNTS = [
    *("1,0", " 1, 0", "1 0", "1/0", "1-0", "1.0", "10", " (1, 0)", "1b0w", "1B 0W", "0w1b", "1b"),
    *("b1w0", "B=1 W=0", "1 black 0 white", "1 Black, 0 White", "0 whites and 1 black pin"),
    *("black 1 white 0", "one black, no white", "b"),
]
SPELLINGS = [
    *(f"{guess}:1,0" for guess in GUESSES),
    *(f"1122:{counts}" for counts in COUNTS),
    *("1122 : 1,0", "1122=1,0", "1122 -> 1,0", "1122 1,0", "1122,1,0", "1 1 2 2 1 0", "1122 b=1"),
    "red red blue blue 1 black 0 white",
    *(full_width(row) for row in ("1122:1,0", "1 1 2 2 1 0", "AABB=(1b 0w)", "1122 -> 1/0")),
    *(f"{full_width('1122')}:{counts}" for counts in ("1,0", "1、0", "1・0", "1ー0", "「1。0」")),
    "".join(chr(0x660 + int(digit)) for digit in "1122") + ":1\N{ARABIC COMMA}0",
]


@pytest.mark.parametrize("row", SPELLINGS)
def test_any_usual_spelling_is_read_alike(solve, row):
    assert solve(row).out.startswith("Codes left: 256\n")
    for between in " \n":
        assert read_rows(f"{row}{between}{row}").history == (((1, 1, 2, 2), (1, 0)),) * 2


def test_rows_in_several_spellings_and_flags_may_be_mixed(solve):
    line = "red red blue blue: 1 black --json 1 3 4 4:w, 3,5,2,6:2 white 1 black --pegs 4 adfb:1 1"
    assert json.loads(solve(line).out) == {"remaining": 1, "guess": "3632", "codes": ["3632"]}


@pytest.mark.parametrize("guess", ["- 1 grey 10", "empty,red,gray,J", "-ajj"])
def test_the_empty_hole_and_the_tenth_colour_are_spelt_out(solve, guess):
    assert read_rows(f"{guess}:3,0", colours=10).history == (((0, 1, 10, 10), (3, 0)),)
    left = solve("--colours 10 -100:3,0").out.splitlines()[0]
    assert solve(f"--colours 10 {guess}:3,0").out.startswith(f"{left}\n")


def test_pins_for_each_hole_are_said_to_be_aligned_hints(solve):
    plain, as_json = solve("1234:bbww"), solve("--json 1234:B B W W")
    assert plain.out == f"Codes left: 1\nNext guess: 1243\n{as_json.err}"
    assert "Took bbww as aligned hints" in as_json.err
    assert "give their counts: 2,2" in as_json.err
    assert json.loads(as_json.out) == {"remaining": 1, "guess": "1243", "codes": ["1243"]}
    assert solve("--aligned --colours 6 1234:bbww").out == (
        "Codes left: 1\nNext guess: 1243\nRead as 4 pegs, with the digits 1 to 6.\n"
    )


@pytest.mark.parametrize(
    "line",
    ["--colors 8 -122:1,0", "--colors=8 ー122:1,0", full_width("--colours 8 -122:1,0")],
)
def test_flags_may_be_spelt_the_american_way_or_in_full_width(solve, line):
    assert solve(line) == solve("--colours 8 -122:1,0") != solve("-122:1,0")


@pytest.mark.parametrize(
    ("line", "remaining", "first"),
    [
        ("682 1A0B 614 0A1B 206 0A2B 738 0A0B 780 0A1B", 1, "042"),
        ("1234 2 bulls 1 cow", 48, "1124"),
        ("1013 0,0 4351 1,1 5011 1,0 1501 1,0", 1, "5554"),
        ("--symbols=r,g,b,y,o,p RGBY 1 black 2 white", 132, "RRGB"),
        ("1. 1122 '->' 1,0", 256, "1333"),
        ("AABB:1,0", 256, "ACCC"),
    ],
)
def test_answers_come_in_the_symbols_that_were_typed(solve, line, remaining, first):
    out, note = solve(f"--json {line}")
    answer = json.loads(out)
    assert (answer["remaining"], answer["codes"][0]) == (remaining, first)
    assert len(answer["codes"]) == min(remaining, 100)
    assert answer["guess"].isalpha() == first.isalpha()
    assert note.startswith("Read as ")


@pytest.fixture
def pipe(monkeypatch):
    return lambda data: monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))


def test_a_dash_reads_standard_input(solve, pipe):
    pipe("Gæt;Sorte;Hvide\r\n1122;1;0\r\n\r\n1344;0;1\r\n".encode("utf-8-sig"))
    assert solve("- --pegs 4").out.startswith("Codes left: 44\n")


@pytest.mark.parametrize(
    ("data", "reason"),
    [("1122 1,0".encode("utf-16"), "not UTF-8"), ("æ".encode() * 9000, "the most is 4 kB")],
    ids=["UTF-16", "too long"],
)
def test_standard_input_that_cannot_be_read_says_why(pipe, data, reason):
    pipe(data)
    with pytest.raises(CommandError, match=reason):
        call_command("solve", "-")
