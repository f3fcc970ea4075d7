"""People's boards in a round. The caller holds the room's lock, which covers these games."""

from dataclasses import replace
from datetime import datetime
from uuid import UUID

from games import registry
from games.models import Game, Guess, Hint
from games.modes.rooms.models import (
    SEATS_GAME,
    TEAMS_GAME,
    Room,
    Round,
    RoundEntry,
    Seat,
    Way,
    write_turns,
)
from games.rules import play, read_code, write_row
from games.rules.codes import open_row
from games.rules.race import End
from games.rules.state import Outcome, Phase, Turn
from games.signals import game_ended


def create(room: Room, played: Round, *seats: Seat) -> None:
    """No player is locked: no other write can touch these games."""
    kind = registry.kinds[TEAMS_GAME if room.way == Way.TEAM else SEATS_GAME]
    games, entries, given_rows = [], [], []
    for seat in seats:
        entry = RoundEntry(round=played, seat=seat, version=room.version)
        rules = played.rules
        if room.way != Way.TEAM:  # A team has one board, the same for all.
            entry.has_aligned_hints, entry.has_no_clock = seat.has_aligned_hints, seat.has_no_clock
            aligned = rules.aligned or seat.has_aligned_hints
            rules = replace(rules, aligned=aligned, head_start=seat.head_start_rows)
        if seat.player and _has_time(entry, played):
            state = play.start_ahead(rules, read_code(played.secret, rules))
            game = Game.new(player=seat.player, kind=kind, state=state)
            entry.game, entry.head_start = game, write_turns(state.turns)
            games.append(game)
            entries.append(entry)
            given_rows += [(game, row, turn) for row, turn in enumerate(state.turns, start=1)]
    Game.objects.bulk_create(games)
    RoundEntry.objects.bulk_create(entries)
    _store(given_rows)


def _store(rows: list[tuple[Game, int, Turn]]) -> None:
    guesses = Guess.objects.bulk_create(
        Guess(game=game, row=row, pegs=write_row(turn.guess)) for game, row, turn in rows
    )
    Hint.objects.bulk_create(
        Hint(guess=guess, pins="".join(turn.pins), **turn.score._asdict())
        for guess, (_game, _row, turn) in zip(guesses, rows, strict=True)
    )


def _has_time(entry: RoundEntry, played: Round) -> bool:
    """A round can outlast its deadline, but only for those who have no clock."""
    return entry.has_no_clock or not played.is_past_deadline


def give_back(room: Room, entry: RoundEntry) -> None:
    """The board that was taken from a removed seat, while its round still goes on.

    A team also takes back one who left.
    """
    may_return = entry.end == End.REMOVED or (entry.end == End.LEFT and room.way == Way.TEAM)
    if may_return and entry.game_id and _has_time(entry, entry.round):
        entry.end, entry.ended_at, entry.version = "", None, room.version
        entry.save()
        Game.objects.filter(pk=entry.game_id).update(
            phase=Phase.GUESSING.value, outcome="", ended_at=None, shield_open=False
        )


def end(ids: list[UUID], outcome: Outcome, at: datetime, *, keeps_draft: bool = False) -> None:
    """In one statement, since there may be forty."""
    games = list(Game.objects.unfinished().filter(pk__in=ids))
    if not games:
        return
    columns: dict[str, object] = {
        "phase": Phase.OVER.value,
        "outcome": outcome.value,
        "ended_at": at,
        "shield_open": True,
    }
    if not keeps_draft:
        blank = write_row(open_row(games[0].rules))
        columns |= {"draft_pegs": blank, "draft_locked": blank, "draft_stamp": 0}
    Game.objects.filter(pk__in=[game.pk for game in games]).update(**columns)
    for game in games:
        game.note_stored(**columns)
        game_ended.send(sender=Game, game=game)
