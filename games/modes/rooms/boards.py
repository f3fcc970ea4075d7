"""People's boards in a round. The caller holds the room's lock, which covers these games."""

from dataclasses import replace
from datetime import datetime
from uuid import UUID

from games import registry
from games.models import Game
from games.modes.rooms.models import SEATS_GAME, TEAMS_GAME, Room, Round, RoundEntry, Seat, Way
from games.rules import play, read_code, write_row
from games.rules.codes import open_row
from games.rules.race import End
from games.rules.state import Outcome, Phase
from games.signals import game_ended


def create(room: Room, played: Round, *seats: Seat) -> None:
    """No player is locked: no other write can touch these games."""
    games, is_a_race = {}, room.way != Way.TEAM  # A team has one board, the same for all.
    kind = registry.kinds[SEATS_GAME if is_a_race else TEAMS_GAME]
    for seat in seats:
        if seat.player:
            aligned = played.rules.aligned or (is_a_race and seat.has_aligned_hints)
            rules = replace(played.rules, aligned=aligned)
            state = play.start(rules, read_code(played.secret, rules))
            games[seat] = Game.new(player=seat.player, kind=kind, state=state)
    Game.objects.bulk_create(games.values())
    RoundEntry.objects.bulk_create(
        RoundEntry(
            round=played,
            seat=seat,
            game=game,
            has_aligned_hints=is_a_race and seat.has_aligned_hints,
            version=room.version,
        )
        for seat, game in games.items()
    )


def give_back(room: Room, entry: RoundEntry) -> None:
    """The board that was taken from a removed seat, while its round still goes on.

    A team also takes back one who left.
    """
    may_return = entry.end == End.REMOVED or (entry.end == End.LEFT and room.way == Way.TEAM)
    if may_return and entry.game_id:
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
