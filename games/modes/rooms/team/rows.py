"""Keeping everyone's game the same as the team's. The caller holds the room's lock."""

from collections.abc import Sequence

from django.db.models import F

from games.models import Game, Guess, Hint
from games.modes.rooms.models import Room, Round, TeamRound, read_turns
from games.rules import Rules, read_code, write_row
from games.rules.race import result_against
from games.rules.scoring import align
from games.rules.state import Turn


def turns_of(team: TeamRound, played: Round) -> list[Turn]:
    """With aligned hints, their pins lie by their pegs."""
    turns = read_turns(team.rows, played.rules)
    if not played.rules.aligned:
        return turns
    secret = read_code(played.secret, played.rules)
    return [Turn(turn.guess, align(secret, turn.guess)) for turn in turns]


def share(room: Room, team: TeamRound, turns: Sequence[Turn]) -> None:
    """Give those who play the rows that they lack, in a few statements for any number of them."""
    entries = team.round.entries.filter(end="")
    games = Game.objects.filter(pk__in=entries.values("game"), rows_used__lt=len(turns))
    behind = dict(games.select_for_update().order_by("pk").values_list("pk", "rows_used"))
    added = [
        (Guess(game_id=game, row=row, pegs=write_row(turn.guess)), turn)
        for game, used in behind.items()
        for row, turn in enumerate(turns[used:], start=used + 1)
    ]
    Guess.objects.bulk_create(guess for guess, _turn in added)
    Hint.objects.bulk_create(
        Hint(guess=guess, pins="".join(turn.pins), **turn.score._asdict()) for guess, turn in added
    )
    Game.objects.filter(pk__in=behind).update(
        rows_used=len(turns), draft_pegs=F("draft_locked"), draft_stamp=0
    )
    entries.update(rows=team.rows, rows_shown=len(turns), version=room.version)


def rows_needed(team: TeamRound, rules: Rules) -> int | None:
    """None unless it has found the code."""
    turns = read_turns(team.rows, rules)
    return len(turns) if turns and turns[-1].score.black == rules.pegs else None


def note_result(played: Round) -> None:
    team = played.team
    team.result = result_against(rows_needed(team, played.rules), team.rivals_rows)
    team.save()
