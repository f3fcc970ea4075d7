"""Every write to records. Each runs under the player's lock, as moves do."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games.models import Game, Player
from games.rules import MovedOn
from games.rules.errors import GameOver, gettext_noop
from games.rules.state import Outcome
from games.storing import hold_player, lock_game
from records.models import Record, WaivedWin


class TooLateToDelete(MovedOn):
    template = gettext_noop("A record can be deleted only until the first row is confirmed.")


def counts_for_records(game: Game) -> bool:
    return game.kind == Game.Kind.ORDINARY and game.outcome == Outcome.WON and not game.helped


def note_result(*, game: Game, **signal: Any) -> None:
    """Receives `game_ended`, so a win and its record are stored together or not at all."""
    if not counts_for_records(game):
        return
    best = Record.objects.filter(**_category(game)).values_list("rows", flat=True).first()
    if best is None or game.rows_used < best:
        Record.objects.update_or_create(
            **_category(game),
            defaults={
                "rows": game.rows_used,
                "previous_rows": best,
                "game": game,
                "codebreaker": game.codebreaker,
                "set_at": game.ended_at,
            },
        )


@transaction.atomic
def delete_record(*, game: Game) -> Game:
    """Delete the record that is marked on this game's board."""
    game = lock_game(game)
    if not game.in_hand:
        raise GameOver
    if game.state.guesses or game.kind != Game.Kind.ORDINARY:
        raise TooLateToDelete
    Record.objects.filter(**_category(game)).delete()
    wins = _wins(game.player).filter(rules_key=game.rules_key, match__isnull=game.match is None)
    WaivedWin.objects.bulk_create(WaivedWin(game_id=pk) for pk in wins.values_list("pk", flat=True))
    return game


@transaction.atomic
def rebuild(*, player: Player) -> None:
    """Work out all of a player's records again, by going through their wins in order."""
    hold_player(player)
    Record.objects.filter(player=player).delete()
    # Only a win that beats all before it is looked at, so that the lock is soon let go.
    wins = _wins(player).filter(kind=Game.Kind.ORDINARY, helped=False).order_by("ended_at")
    best: dict[tuple[str, bool], int] = {}
    for pk, rules_key, match, rows in wins.values_list("pk", "rules_key", "match", "rows_used"):
        if rows < best.get((rules_key, match is None), rows + 1):
            best[rules_key, match is None] = rows
            note_result(game=Game.objects.get(pk=pk))


def take_over(*, guest: Player, account: Player) -> None:
    """Give an account those of a guest's records that are better. The caller holds both locks."""
    for record in Record.objects.filter(player=guest):
        rival = Record.objects.filter(
            player=account, rules_key=record.rules_key, players=record.players
        )
        if not rival.filter(rows__lte=record.rows).exists():
            rival.delete()
            record.player = account
            record.save()


def _category(game: Game) -> dict[str, Any]:
    return {"player_id": game.player_id, "rules_key": game.rules_key, "players": game.players}


def _wins(player: Player) -> QuerySet[Game]:
    return player.games.filter(outcome=Outcome.WON, waived=None)
