"""Every write to records. Each runs under the player's lock, as moves do."""

from typing import Any

from django.db import transaction

from games.models import Game, GameQuerySet, Player
from games.moves.locks import lock_game, lock_stored_player
from games.rules import MovedOn
from games.rules.errors import GameOver, gettext_noop
from games.rules.state import Outcome
from records.models import Record, WaivedWin


class TooLateToDelete(MovedOn):
    template = gettext_noop("A record can be deleted only until the first row is confirmed.")


def counts_for_records(game: Game) -> bool:
    return game.kind.sets_records and game.outcome == Outcome.WON and not game.helped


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
    if not (game.is_current or game.kind.has_own_board):
        raise GameOver
    if game.state.guesses or not game.kind.sets_records:
        raise TooLateToDelete
    Record.objects.filter(**_category(game)).delete()
    wins = _wins(game.player).played_with(game.rules, players=game.players)
    WaivedWin.objects.bulk_create(WaivedWin(game_id=pk) for pk in wins.values_list("pk", flat=True))
    return game


@transaction.atomic
def rebuild(*, player: Player) -> None:
    """Work out all of a player's records again, by going through their wins in order."""
    lock_stored_player(player)
    Record.objects.filter(player=player).delete()
    # Only a win that beats all before it is looked at, so that the lock is soon let go.
    wins = _wins(player).won_without_help().of_kinds(lambda kind: kind.sets_records)
    best: dict[tuple[str, str], int] = {}
    in_order = wins.order_by("ended_at").values_list("pk", "rules_key", "kind_name", "rows_used")
    for pk, rules_key, kind_name, rows in in_order:
        if rows < best.get((rules_key, kind_name), rows + 1):
            best[rules_key, kind_name] = rows
            note_result(game=Game.objects.get(pk=pk))


def merge_records(*, guest: Player, into: Player) -> None:
    """Give a player those of a guest's records that are better. The caller holds both locks."""
    for record in Record.objects.filter(player=guest):
        rival = Record.objects.filter(
            player=into, rules_key=record.rules_key, players=record.players
        )
        if not rival.filter(rows__lte=record.rows).exists():
            rival.delete()
            record.player = into
            record.save()


def _category(game: Game) -> dict[str, Any]:
    return {"player_id": game.player_id, "rules_key": game.rules_key, "players": game.players}


def _wins(player: Player) -> GameQuerySet:
    return player.games.filter(outcome=Outcome.WON, waived=None)
