"""The last resort: suppose something, and follow it until it goes wrong."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

from games.rules.steps import Clash, Fault, Step, StepReason
from games.solver import reasons
from games.solver.knowledge import Clue, Deduction, Known, each, listed

MOST_LINKS = 3

Link: TypeAlias = Callable[[Known], Iterator[Deduction]]


class Trial(NamedTuple):
    result: Deduction
    known: Known  # if the opposite were so, by the links so far
    links: tuple[Link, ...] = ()


def by_a_chain(
    known: Known, clues: Sequence[Clue], truth: Known, *, most_links: int = MOST_LINKS
) -> Step | None:
    """The shortest way to show any part of `truth`, which is all that the rows imply."""
    # Only reasons that a reader can check without being told them.
    links: list[Link] = [reasons.code_is_full, reasons.nowhere_else, reasons.all_placed]
    for reason in (reasons.already_explained, reasons.only_these):
        links += [partial(reason, clue=clue) for clue in clues]
    results = [
        Deduction(StepReason.SUPPOSE, true=fact & truth.true, false=fact & truth.false)
        for fact in each(known.still_to_show(truth))
    ]
    trials = [Trial(result, known.after(result.opposite)) for result in results]
    found = [trial for trial in trials if _clash(trial.known, clues)]
    for _round in range(most_links):  # In each, every link is tried once.
        if found:
            break
        trials = [_follow(trial, links, clues) for trial in trials]
        failed = (_shorten(known, trial, clues) for trial in trials if _clash(trial.known, clues))
        found = [trial for trial in failed if len(trial.links) <= most_links]
        trials = [trial for trial in trials if not _clash(trial.known, clues)]
    if not found:
        return None
    best = min(found, key=lambda t: (len(t.links), -known.after(t.result).settled.bit_count()))
    return _as_step(known, best, clues)


def _news(known: Known, link: Link) -> Deduction | None:
    return next((one for one in link(known) if (one.true | one.false) & ~known.settled), None)


def _follow(trial: Trial, links: Sequence[Link], clues: Sequence[Clue]) -> Trial:
    result, known, used = trial
    for link in links:
        if deduction := _news(known, link):
            known, used = known.after(deduction), (*used, link)
            if _clash(known, clues):
                break
    return Trial(result, known, used)


def _shorten(known: Known, trial: Trial, clues: Sequence[Clue]) -> Trial:
    start = Trial(trial.result, known.after(trial.result.opposite))
    for place in reversed(range(len(trial.links) - 1)):
        shorter = _follow(start, trial.links[:place] + trial.links[place + 1 :], clues)
        if _clash(shorter.known, clues):
            trial = shorter
    return trial


def _as_step(known: Known, trial: Trial, clues: Sequence[Clue]) -> Step:
    now, chain = known.after(trial.result.opposite), [known.step(trial.result.opposite)]
    for link in trial.links:
        if deduction := _news(now, link):
            chain.append(now.step(deduction))
            now = now.after(deduction)
    clash = _clash(now, clues)
    used = {row for link in chain for row in link.rows} | {clash.row if clash else 0}
    result = trial.result._replace(rows=tuple(sorted(used - {0})))
    return known.step(result, chain=tuple(chain), clash=clash)


def _clash(known: Known, clues: Sequence[Clue]) -> Clash | None:
    true, possible, every = known.true, ~known.false, known.every
    if both := true & known.false:
        colour = listed(both)[0].colour
        placed = [fact for fact in listed(true & every.places) if fact.colour == colour]
        is_too_often = len(placed) >= known.fewest(colour) > 1
        return Clash(
            Fault.COLOUR_TOO_OFTEN if is_too_often else Fault.COLOUR_HAS_NO_HOLE, colour=colour
        )
    for hole, colours in enumerate(every.by_hole, start=1):
        if not colours & possible:
            return Clash(Fault.HOLE_HAS_NO_COLOUR, hole=hole)
    for clue in clues:
        if (clue.places & true).bit_count() > clue.black:
            return Clash(Fault.TOO_MANY_BLACKS, clue.row, number=clue.black)
        if (clue.places & possible).bit_count() < clue.black:
            return Clash(Fault.TOO_FEW_BLACKS, clue.row, number=clue.black)
        if (clue.copies & true).bit_count() > clue.pins:
            return Clash(Fault.TOO_MANY_PINS, clue.row, number=clue.pins)
        if (clue.copies & possible).bit_count() < clue.pins:
            return Clash(Fault.TOO_FEW_PINS, clue.row, number=clue.pins)
    if (every.copies & true).bit_count() > known.pegs:
        return Clash(Fault.TOO_MANY_PEGS, number=known.pegs)
    if (every.copies & possible).bit_count() < known.pegs:
        return Clash(Fault.TOO_FEW_PEGS, number=known.pegs)
    return None
