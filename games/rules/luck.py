from games.rules.ruleset import Rules


def coachs_average(rules: Rules) -> float:
    """The rows that the coach needs, by a formula fitted to its games on boards from 4×6 to 6×11.

    Stored figures of players' progress rest on it, so it never changes.
    """
    return 0.46 + 0.49 * rules.pegs + 0.32 * len(rules.palette)


def is_fitted_to(rules: Rules) -> bool:
    """Whether that is what the coach really needs with these rules."""
    return rules.repeats and not rules.aligned
