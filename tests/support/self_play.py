"""The solver against every secret, or against one."""

from collections import defaultdict
from itertools import permutations, product

from games.rules import Rules, score
from games.solver import suggest


def all_secrets(rules):
    if rules.repeats:
        return list(product(rules.palette, repeat=rules.pegs))
    return list(permutations(rules.palette, rules.pegs))


def rules_of(book):
    return Rules(book.pegs, book.symbols, repeats=book.repeats, strict=book.strict)


def rows_for_each(rules, secrets, history=()):
    """The rows that `suggest` needs for each of these secrets, found by walking its tree."""
    guess = suggest(rules, history)
    by_hint = defaultdict(list)
    for secret in secrets:
        by_hint[score(secret, guess)].append(secret)
    rows = [len(history) + 1] * len(by_hint.pop((rules.pegs, 0), []))
    for hint, part in by_hint.items():
        rows += rows_for_each(rules, part, (*history, (guess, hint)))
    return rows
