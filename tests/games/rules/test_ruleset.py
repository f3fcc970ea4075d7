import subprocess
import sys

import pytest

from games.rules import InvalidRules, Rules
from games.rules.presets import CLASSICO, NEWCOMER, PRESETS, Level, Preset, Type
from tests.support.server import ROOT


@pytest.mark.parametrize(
    ("type_", "pegs", "colours", "rows"),
    [
        (Type.NANO, 3, 5, [12, 10, 6]),
        (Type.MINI, 4, 6, [12, 10, 7]),
        (Type.SUPER, 5, 8, [12, 10, 8]),
        (Type.MEGA, 6, 9, [12, 10, 9]),
    ],
)
def test_types_and_levels(type_, pegs, colours, rows):
    assert [Preset(type_, level).rules for level in Level] == [
        Rules(pegs, colours, n) for n in rows
    ]


def test_the_named_presets():
    assert NEWCOMER.rules == Rules(pegs=4, colours=6, rows=10, repeats=True, empty=False)
    assert CLASSICO.rules == Rules(pegs=5, colours=9, rows=10, repeats=True, empty=False)


def test_the_empty_peg_comes_last_in_the_palette():
    assert Preset(Type.NANO, extra_colour=True, empty=True).rules.palette == (1, 2, 3, 4, 5, 6, 0)


def test_keys_are_as_they_are_stored():
    assert Rules(4, 6).key == "4x6x10"
    assert Rules(6, 10, 9, repeats=False, empty=True).key == "6x10x9-distinct-empty"


def test_every_preset_has_a_key_of_its_own_that_leads_back_to_it():
    assert len({rules.key for rules in PRESETS}) == 4 * 3 * 2**5
    assert all(Rules.from_key(rules.key) == rules for rules in PRESETS)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"pegs": 7, "colours": 6}, "A code has 3 to 6 pegs."),
        ({"pegs": 4, "colours": 11}, "A palette has 2 to 10 colours."),
        ({"pegs": 4, "colours": 6, "rows": 0}, "A board has 4 to 12 rows."),
        ({"pegs": 6, "colours": 4, "repeats": False}, "6 pegs need at least 6 colours."),
    ],
)
def test_impossible_rules_say_why(fields, reason):
    with pytest.raises(InvalidRules, match=reason):
        Rules(**fields)


def test_the_rules_need_only_the_standard_library():
    program = "import games.rules.play, games.rules.presets"
    assert subprocess.run([sys.executable, "-S", "-c", program], cwd=ROOT).returncode == 0
