"""Each seat's sums for each match. The caller holds the room's lock."""

from django.db.models import Sum

from games.modes.rooms import standings
from games.modes.rooms.models import MatchResult, Room, RoundEntry, Seat


def count_match(room: Room) -> None:
    """The present one, afresh from its finished rounds."""
    played = room.rounds.filter(match=room.match).exclude(ended_at=None)
    sums = (
        RoundEntry.objects.filter(round__in=played)
        .values_list("seat")
        .annotate(Sum("points"), Sum("rows_shown"), Sum("impossible_guesses"))
    )
    results = {
        seat: MatchResult(
            seat_id=seat, match=room.match, points=points, guesses=rows, impossible_guesses=wrong
        )
        for seat, points, rows, wrong in sums
    }
    hidden = played.values_list("codemaker", "codemakers_points") if room.has_a_codemaker else []
    for seat, points in hidden:
        if seat and points is not None:
            results.setdefault(seat, MatchResult(seat_id=seat, match=room.match)).points += points
    MatchResult.objects.filter(seat__room=room, match=room.match).delete()
    MatchResult.objects.bulk_create(results.values())


def hand_over(room: Room, *, spare: Seat, kept: Seat) -> None:
    """For two seats of one person. A match that both played stays as it was."""
    own, brought = _matches_of(room, kept), _matches_of(room, spare)
    moved = brought - own
    spare.entries.filter(round__match__in=moved).update(seat=kept)
    room.rounds.filter(codemaker=spare, match__in=moved).update(codemaker=kept)
    spare.results.filter(match__in=moved).update(seat=kept)
    room.rounds.filter(match__in=moved).update(awards=None)  # They name seats, so are given anew.

    spare.refresh_from_db(fields=["matches_won"])
    kept.refresh_from_db(fields=["matches_won"])
    staying = standings.of_matches(room, brought & own).values()
    firsts = sum(row.seat == spare and row.is_first for rows in staying for row in rows)
    wins = max(0, spare.matches_won - firsts)
    room.seats.filter(pk=spare.pk).update(matches_won=spare.matches_won - wins)
    room.seats.filter(pk=kept.pk).update(matches_won=kept.matches_won + wins)


def _matches_of(room: Room, seat: Seat) -> set[int]:
    hidden = room.rounds.filter(codemaker=seat).values_list("match", flat=True)
    return {*hidden, *seat.entries.values_list("round__match", flat=True)}
