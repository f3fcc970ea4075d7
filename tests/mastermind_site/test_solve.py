import json

import pytest
from django.core.management import CommandError, call_command

from tests.support.server import manage


def test_it_prints_the_codes_left_and_a_guess(capsys):
    call_command("solve", "1122:1,0", "aCDd:0,1", "3526:1,2", "1462:1,1")
    assert capsys.readouterr().out == "Codes left: 1\nNext guess: 3632\n"


def test_json_and_a_guess_that_starts_with_an_empty_hole(tmp_path):
    result = manage(tmp_path, "solve", "---:1,0", "--pegs", 3, "--json", "-12:3,0", "--no-repeats")
    assert json.loads(result.stdout) == {"remaining": 1, "guess": "-12"}


def test_answers_that_fit_no_code_name_the_row_and_fail(tmp_path):
    result = manage(tmp_path, "solve", "1111:1,0", "1122:0,0", "3333:0,0")
    assert (result.returncode, result.stdout) == (1, "")
    assert "none is left after row 2" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["1122"], "not a guess with its pins"),
        (["1122:1"], "not a guess with its pins"),
        (["1122:-1,0"], "not a guess with its pins"),
        (["112:1,0"], "112:1,0: A row on this board has 4 holes"),
        (["1127:1,0"], "hole 4 is not in this game’s palette"),
        (["1122:3,2"], "room for only 4 pins"),
        (["--pegs=9"], "3 to 6 pegs"),
        (["--colours=3", "--no-repeats"], "need at least 4 colours"),
    ],
)
def test_a_malformed_argument_says_what_is_wrong(arguments, reason):
    with pytest.raises(CommandError, match=reason):
        call_command("solve", *arguments)
