"""The step engine. Of all that makes progress, it takes the simplest."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

from games.rules import Rules
from games.rules.steps import Bookmark, Explained, Fact, Step, Told
from games.solver import comparing, reasons, supposing, trying
from games.solver.knowledge import Clue, Deduction, Known, clues_of
from games.solver.position import History


def explain(rules: Rules, history: History) -> list[Step]:
    """All that the rows imply, step by step. Raises `NoCodeFits` if they contradict."""
    history = list(history)
    truth = trying.all_that_follows(rules, history)
    return list(steps_from(Known.at_the_start(rules), rules, clues_of(history), lambda: truth))


def next_step(rules: Rules, history: History, told: Told, noted: Iterable[Fact] = ()) -> Explained:
    """It passes over any step whose whole result has been noted."""
    history, noted, start = list(history), list(noted), Known.at_the_start(rules)
    truth = cache(partial(trying.all_that_follows, rules, history))
    notes, before = start.with_facts(noted), (*told.before, *told.last)
    number = told.steps + 1
    for step in steps_from(start.with_facts(before), rules, clues_of(history), truth):
        if notes.with_facts(step.results) != notes:
            bookmarks = (*told.bookmarks, Bookmark(number, len(history), len(before)))
            told = Told(number, before, step.results, bookmarks)
            return Explained(step, told, step.holes, step.counts)
        before += step.results
    known = start.with_facts(before)
    sound = [fact for fact in noted if known.with_facts([fact]) == known]
    if sound != noted:  # Notes that do not follow may be all that hid the steps.
        return next_step(rules, history, told, sound)
    return Explained(None, Told(number, before, (), told.bookmarks), known.holes, known.counts)


def steps_by_row(rules: Rules, history: History) -> Iterator[list[Step]]:
    """What each row added to those before it, as far as the named reasons go."""
    known, clues = Known.at_the_start(rules), clues_of(history)
    for row in range(1, len(clues) + 1):
        steps = []
        while deduction := simplest(known, clues[:row]):
            steps.append(known.step(deduction))
            known = known.after(deduction)
        yield steps


def steps_from(
    known: Known, rules: Rules, clues: Sequence[Clue], truth: Callable[[], Known]
) -> Iterator[Step]:
    """`truth` gives all that the rows imply, and is asked only when a named reason will not do."""
    while True:
        deduction = simplest(known, clues)
        step = known.step(deduction) if deduction else _last_resort(known, rules, clues, truth())
        if step is None:
            return
        yield step
        known = known.with_facts(step.results)


def simplest(known: Known, clues: Sequence[Clue]) -> Deduction | None:
    return _least_to_remember(known, _by_reason(known, clues))


def _least_to_remember(known: Known, by_reason: Iterable[Iterable[Deduction]]) -> Deduction | None:
    """Of the deductions of the first reason that makes progress."""

    def effort(one: Deduction) -> tuple[int, int, int]:
        news = (one.true | one.false) & ~known.settled
        return len(one.rows), one.given.bit_count(), -news.bit_count()

    unsettled = ~known.settled
    for deductions in by_reason:
        if useful := [one for one in deductions if (one.true | one.false) & unsettled]:
            return min(useful, key=effort)
    return None


def _by_reason(known: Known, clues: Sequence[Clue]) -> Iterator[Iterator[Deduction]]:
    def by_one_row(reason: Callable[[Known, Clue], Iterator[Deduction]]) -> Iterator[Deduction]:
        return (deduction for clue in clues for deduction in reason(known, clue))

    yield by_one_row(reasons.no_pins)
    yield by_one_row(reasons.all_pins)
    yield by_one_row(reasons.no_black)
    yield by_one_row(reasons.black_by_the_peg)
    yield by_one_row(reasons.pins_by_the_pegs)
    yield by_one_row(reasons.only_these)
    yield by_one_row(reasons.already_explained)
    yield reasons.nowhere_else(known)
    yield reasons.code_is_full(known)
    yield reasons.all_placed(known)
    yield by_one_row(reasons.colour_needed)
    yield by_one_row(reasons.whites_explained)
    yield by_one_row(reasons.too_few_pins)
    yield reasons.fills_the_rest(known)
    yield by_one_row(reasons.missing_pegs)
    yield reasons.holes_are_taken(known)
    yield comparing.blacks_compared(known, clues)
    yield comparing.pins_compared(known, clues)
    yield comparing.pins_add_up(known, clues)
    yield comparing.blacks_add_up(known, clues)


def _last_resort(known: Known, rules: Rules, clues: Sequence[Clue], truth: Known) -> Step | None:
    if not (unexplained := known.still_to_show(truth)):
        return None
    if not unexplained & known.whether_and_where:
        # Nearly every row sets such a limit. Told any sooner, it would crowd out better steps.
        limits = (one for clue in clues for one in reasons.missing_pegs_limit(known, clue))
        if deduction := _least_to_remember(known, [limits]):
            return known.step(deduction)
    chained = supposing.by_a_chain(known, clues, truth)
    return chained or trying.by_every_code(rules, known, clues, truth)
