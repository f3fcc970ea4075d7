"""`scripts/test --quick` runs the tests that send many inputs with fewer of them."""

import os

IS_QUICK = bool(os.environ.get("MASTERMIND_QUICK_TESTS"))


def sample(cases, one_in):
    """All the cases, or in a quick run every `one_in`th."""
    return list(cases)[:: one_in if IS_QUICK else 1]
