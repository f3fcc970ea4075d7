"""Working out a match's awards: a little in each request, with no lock held, and only once."""

import math
import time
from dataclasses import replace

from django.db.models import QuerySet
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import coach, slow
from games.modes.rooms import standings
from games.modes.rooms.locks import changing, unless_deleted
from games.modes.rooms.models import Room, Round, RoundEntry, SeatStatus, Way, read_turns
from games.rules import awards, read_code
from games.rules.awards import Attempt, Award, AwardName, Reasoning
from games.rules.findings import Mark
from games.rules.race import End
from games.rules.scoring import align
from games.rules.state import Turn

SECONDS_AT_A_TIME = 0.3  # Then whoever else waits for a review has a turn.


def are_due(room: Room) -> bool:
    """Also between rounds, so that little is left to do for the podium."""
    played = room.round
    return bool(room.way != Way.TEAM and played and played.ended_at and played.awards is None)


def work_on(room: Room) -> bool:
    """Returns whether there is more to do."""
    if not are_due(room):
        return False
    if _entries_of(room).values("seat").distinct().count() > 1 and _review_some(room):
        return True
    if room.is_match_over:
        given = awards.give(_attempts_in(room), standings.places_after_each_round(room))
        with unless_deleted(), changing(room.pk, is_a_move=False):
            last = Round.objects.filter(pk=room.round_id or 0)
            last.filter(awards__isnull=True).update(awards=given)
    return False


def given_in(room: Room) -> list[Award]:
    stored = room.round.awards if room.round else None
    return [Award(AwardName(name), seat, figures) for name, seat, figures in stored or []]


def in_words(award: Award) -> tuple[str, str]:
    """Its title, and what earned it."""
    match award.name, award.figures:
        case AwardName.REASONING, [blunders]:
            why = _("Fewest rows lost per code") if blunders else _("Not one blunder")
            return _("Best reasoning"), why
        case AwardName.QUICKEST, [number, milliseconds]:
            seconds = max(1, math.ceil(milliseconds / 1000))
            why = ngettext(
                "Round %(number)d in %(seconds)d second",
                "Round %(number)d in %(seconds)d seconds",
                seconds,
            )
            return _("Quickest"), why % {"number": number, "seconds": seconds}
        case AwardName.LUCKIEST, codes:
            before, after = (number_format(count, force_grouping=True) for count in codes)
            why = _("%(before)s codes down to %(after)s")
            return _("Luckiest hint"), why % {"before": before, "after": after}
    number, places = award.figures
    why = ngettext(
        "Up %(places)d place since round %(number)d",
        "Up %(places)d places since round %(number)d",
        places,
    )
    return _("Comeback"), why % {"places": places, "number": number}


def _entries_of(room: Room) -> QuerySet[RoundEntry]:
    """Those of the people, in the match's finished rounds."""
    played = room.rounds.filter(match=room.match).exclude(ended_at=None)
    entries = RoundEntry.objects.filter(round__in=played, strength="")
    return entries.exclude(seat__status=SeatStatus.REMOVED).select_related("round")


def _review_some(room: Room) -> bool:
    """Returns whether any are left. The order is by chance, since two pages may be asking."""
    waiting = _entries_of(room).filter(reasoning__isnull=True).order_by("?")
    if not waiting.exists():
        return False
    slow.wait_for_turn(slow.LONG_SOLVER_WORK)
    until = time.monotonic() + SECONDS_AT_A_TIME
    while entry := waiting.first():
        found = _reasoning_in(entry)
        RoundEntry.objects.filter(pk=entry.pk).update(reasoning=found)
        if time.monotonic() >= until:
            return True
    return False


def _reasoning_in(entry: RoundEntry) -> Reasoning:
    """By what that seat knew. The rows of a head start earn nothing."""
    rules = replace(entry.round.rules, head_start=entry.head_start_rows)
    given = read_turns(entry.head_start, rules)
    turns = (*given, *read_turns(entry.rows, rules))
    if rules.aligned or entry.has_aligned_hints:
        secret, rules = read_code(entry.round.secret, rules), replace(rules, aligned=True)
        turns = tuple(Turn(turn.guess, align(secret, turn.guess)) for turn in turns)
    rows = coach.review(rules, turns, skip=len(given)) if entry.rows else []
    if not rows:
        return Reasoning()
    luckiest = max(rows, key=lambda row: row.luck)
    return Reasoning(
        rows_lost=sum(row.rows_lost for row in rows),
        blunders=sum(row.mark is Mark.BLUNDER for row in rows),
        luck=round(luckiest.luck, 6) if luckiest.codes_after < luckiest.before.codes_left else 0,
        codes_before=luckiest.before.codes_left,
        codes_after=luckiest.codes_after,
    )


def _attempts_in(room: Room) -> list[Attempt]:
    attempts = []
    for entry in _entries_of(room).order_by("round__number", "seat"):
        played, is_solved = entry.round, entry.end == End.SOLVED
        is_timed = is_solved and not entry.has_no_clock
        taken = played.milliseconds_until(entry.ended_at) if is_timed else None
        reasoning = Reasoning(*entry.reasoning or ())
        attempts.append(Attempt(entry.seat_id, played.number, is_solved, taken, reasoning))
    return attempts
