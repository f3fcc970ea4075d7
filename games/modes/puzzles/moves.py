"""Every write to a puzzle. As on any board, making a move twice is the same as making it once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from games.modes.puzzles.models import Attempt
from games.moves.locks import lock_player
from games.moves.notes import Note, Notes, mark_in, with_notes
from games.rules import Code, errors, write_row
from games.rules.play import Placement
from games.rules.scoring import fits
from games.rules.steps import Explained


class PuzzleOver(errors.MovedOn):
    template = errors.gettext_noop("That puzzle is already over.")


class StartedAgain(errors.MovedOn):
    template = errors.gettext_noop("That puzzle has been started again.")


def place_pegs(*, attempt: Attempt, placement: Placement) -> Attempt:
    with _changing(attempt) as attempt:
        _require_open(attempt)
        _place(attempt, placement)
    return attempt


def make_note(*, attempt: Attempt, note: Note) -> Attempt:
    with _changing(attempt) as attempt:
        attempt.notes = with_notes(attempt.notes, note)
    return attempt


def check_code(*, attempt: Attempt, placement: Placement, code: Code) -> Attempt:
    with _changing(attempt) as attempt:
        if attempt.is_solved and attempt.pegs == write_row(code):
            return attempt
        _require_open(attempt)
        _place(attempt, placement)
        if all(fits(code, guess, hint) for guess, hint in attempt.history):
            attempt.pegs, attempt.ended_at = write_row(code), timezone.now()
            attempt.is_solved = True
        else:
            attempt.had_a_wrong_check = True
    return attempt


def take_step(*, attempt: Attempt, explained: Explained) -> Attempt:
    with _changing(attempt) as attempt:
        _require_open(attempt)
        if explained.told.steps == attempt.told.steps + 1:
            attempt.explained = explained.told
            attempt.notes = _showing(attempt.notes, explained)
    return attempt


def give_up(*, attempt: Attempt, answer: Code) -> Attempt:
    with _changing(attempt) as attempt:
        if attempt.ended_at is None:
            attempt.pegs, attempt.ended_at = write_row(answer), timezone.now()
    return attempt


@transaction.atomic
def start_again(*, attempt: Attempt) -> Attempt:
    """A try that is over stays as it is, and a repeat follows it. Any other is only cleared."""
    latest = Attempt.of(lock_player(attempt.player), level=attempt.level, rows=attempt.rows)
    if latest.pk != attempt.pk:
        return latest
    open_row = "." * latest.rules.pegs
    if latest.ended_at:
        return latest.player.attempts.create(
            level=latest.level, rows=latest.rows, pegs=open_row, is_repeat=True
        )
    if latest.pegs != open_row:
        latest.pegs, latest.stamp = open_row, latest.stamp + 1
    latest.notes |= {spot: ["", stamp + 1] for spot, (mark, stamp) in latest.notes.items() if mark}
    latest.cleared_steps, latest.explained = latest.steps, []
    latest.save()
    return latest


@contextmanager
def _changing(attempt: Attempt) -> Iterator[Attempt]:
    """As it stands, under its player's lock. A first move stores it."""
    with transaction.atomic():
        player = lock_player(attempt.player)
        latest = Attempt.of(player, level=attempt.level, rows=attempt.rows)
        if latest.is_repeat and latest.pk != attempt.pk:
            raise StartedAgain
        yield latest
        latest.save()


def _require_open(attempt: Attempt) -> None:
    if attempt.ended_at:
        raise PuzzleOver


def _place(attempt: Attempt, placement: Placement) -> None:
    stamp = attempt.stamp + 1 if placement.stamp is None else placement.stamp
    if stamp > attempt.stamp:
        attempt.pegs, attempt.stamp = write_row(placement.pegs), stamp


def _showing(notes: Notes, explained: Explained) -> Notes:
    """With all that is known crossed out, and no mark left that is known to be wrong."""
    wanted = []
    for colour, (fewest, most) in explained.counts.items():
        if fewest or not most:
            wanted.append(Note(colour=colour, mark="in" if fewest else "out"))
        for hole, possible in enumerate(explained.holes, start=1):
            if most and colour not in possible:
                wanted.append(Note(colour=colour, hole=hole, mark="out"))
            elif possible == {colour}:
                wanted.append(Note(colour=colour, hole=hole, mark=""))
    return with_notes(notes, *(note for note in wanted if mark_in(notes, note) != note.mark))
