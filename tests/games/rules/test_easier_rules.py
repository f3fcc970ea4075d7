from contextlib import suppress
from itertools import product

from games.forms.rules import RulesForm
from games.rules import Rules, RulesError
from games.rules.presets import CLASSICO, easier_than
from games.rules.ruleset import COLOURS, PEGS, ROWS


def all_rules():
    for numbers in product(PEGS, COLOURS, ROWS, *[(True, False)] * 4):
        with suppress(RulesError):
            yield Rules(*numbers)


def ladder(rules):
    steps = []
    while (rules := easier_than(rules)) and len(steps) < 10:
        steps.append(rules)
    return steps


def test_from_any_rules_the_steps_end_and_the_new_game_form_takes_each():
    ladders = [ladder(rules) for rules in all_rules()]
    assert 0 < max(map(len, ladders)) < 10
    for rules in set().union(*ladders):
        form = RulesForm(RulesForm.choices_for(rules))
        assert (form.is_valid(), form.rules()) == (True, rules)


def test_the_steps_drop_the_options_then_the_pegs_and_then_align_the_hints():
    keys = [rules.key for rules in ladder(CLASSICO.rules)]
    assert keys == ["5x8x10", "4x6x10", "3x5x10", "3x5x10-aligned"]
