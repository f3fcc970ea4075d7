"""Prints this process's peak memory in MB, before and after the solver has used every board."""

import resource
import sys
from importlib import import_module

from games.rules import score
from games.rules.presets import PRESETS
from games.rules.scoring import align


def peak():
    kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return kilobytes / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


before = peak()
review = import_module("games.solver.review").review
for rules in [rules for rules in PRESETS if rules.rows == 10 and not rules.strict] * 2:
    secret, hint = tuple(range(2, rules.pegs + 2)), align if rules.aligned else score
    review(rules, [(guess, hint(secret, guess)) for guess in [(1,) * rules.pegs, secret]])
print(before, peak())
