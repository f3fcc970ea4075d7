import re
from dataclasses import replace
from functools import cache
from html import unescape

import pytest
from django.utils import translation
from django.utils.html import strip_tags

from games.board.explaining import in_words
from games.board.wording import PegNames
from games.rules.steps import Clash, Fault, StepReason
from games.solver import explain
from tests.support.deductions import BOARDS, every_step, explained
from tests.support.games import MINI


@cache
def some_of_each():
    """One step for each reason and fault with each number, and for each link of a chain."""
    found = {}
    for step in every_step():
        number = min((step.clash or step).number, 4)
        found[step.reason, step.clash and step.clash.fault, number, bool(step.given)] = step
        found |= {link.reason: step for link in step.chain}
    supposed = found[StepReason.SUPPOSE]
    rare = [Clash(Fault.HOLE_HAS_NO_COLOUR, hole=1), Clash(Fault.TOO_FEW_PEGS, number=4)]
    rare.append(Clash(Fault.NO_CODE_FITS))
    return [*found.values(), *(replace(supposed, clash=clash) for clash in rare)]


def plain(step, marks="colours"):
    html = re.sub(r'aria-label="(.*?)">', r">\1", in_words(step, PegNames(marks)))
    return unescape(strip_tags(html))


def test_the_samples_have_every_reason_and_every_fault():
    assert {step.reason for step in some_of_each()} == set(StepReason)
    assert {step.clash.fault for step in some_of_each() if step.clash} == set(Fault)


@pytest.mark.parametrize("language", ["en", "it", "da"])
def test_each_has_whole_sentences_that_name_its_rows(language):
    for step in some_of_each():
        english = plain(step, "letters")
        with translation.override(language):
            text = plain(step, "letters")
        assert (text[0].islower(), text[-1]) == (False, "."), text
        assert not re.search(r"[%{}&<]|  | [,.;]|\b0\b|None", text), text
        assert language == "en" or not set(text.split(". ")) & set(english.split(". ")), text
        assert step.clash or {*map(str, step.rows)} <= {*re.findall(r"\d", text)}, text


def pins_for(facts, guess, *, black):
    """As a player would count them on the board."""
    known = [fact for fact in facts if fact.holds]
    if black:
        return sum(guess[fact.hole - 1] == fact.colour for fact in known)
    return sum(min(fact.copies, guess.count(fact.colour)) for fact in known)


def test_a_step_that_compares_rows_says_how_many_pins_of_each_to_leave_out():
    positions = (explained(rules, seed) for rules, seeds in BOARDS.items() for seed in range(seeds))
    checked = 0
    for history, steps in positions:
        for step in (step for step in steps if len(step.rows) > 1 and not step.clash):
            black = "blacks" in step.reason
            counted = {
                (str(number), "black " * black, str(row))
                for row in step.rows
                if (number := pins_for(step.given, history[row - 1][0], black=black))
            }
            aside = plain(step).partition("Leave out what this explains:")[2].partition(".")[0]
            assert {*re.findall(r"(\d) (black )?pins? of row (\d)", aside)} == counted, plain(step)
            checked += bool(counted)
    assert checked > 10


def test_no_supposition_speaks_of_no_pins_as_a_number():
    clashes = [step.clash for step in every_step() if step.clash and step.clash.row]
    assert min(clash.number for clash in clashes) == 1


@pytest.mark.parametrize(
    ("marks", "pegs"), [("colours", "red or blue"), ("numbers", "1 or 2"), ("letters", "A or B")]
)
def test_pegs_are_drawn_and_named_as_the_player_prefers(marks, pegs):
    (step,) = explain(MINI, [((1, 1, 2, 2), (0, 0))])
    assert plain(step, marks) == f"Row 1 earned no pin, so the code has no {pegs}."
    assert re.findall(r'data-peg="(.)"', in_words(step, PegNames(marks))) == ["1", "2"]
