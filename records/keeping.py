"""Every write to records. Each runs under the player's lock, as moves do."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from games.models import Game, Player
from games.moves import lock_player
from games.rules import MovedOn
from games.rules.errors import GameOver, gettext_noop
from games.rules.state import Outcome
from records.models import Category, Deletion, Record


class TooLateToDelete(MovedOn):
    template = gettext_noop("A record can be deleted only until the first row is confirmed.")


def counts_for_records(game: Game) -> bool:
    return game.kind == Game.Kind.ORDINARY and game.outcome == Outcome.WON and not game.helped


def note_result(*, game: Game, **signal: Any) -> None:
    """Receives `game_ended`, so a win and its record are stored together or not at all."""
    if not counts_for_records(game):
        return
    best = Record.objects.filter(**Category.of(game)).values_list("rows", flat=True).first()
    if best is None or game.rows_used < best:
        Record.objects.update_or_create(
            **Category.of(game),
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
    game = lock_player(game.player).games.get(pk=game.pk)
    if not game.in_hand:
        raise GameOver
    if game.state.guesses:
        raise TooLateToDelete
    deleted, _counts = Record.objects.filter(**Category.of(game)).delete()
    if deleted:
        now = {"deleted_at": timezone.now()}
        Deletion.objects.update_or_create(**Category.of(game), defaults=now)
    return game


@transaction.atomic
def rebuild(*, player: Player) -> None:
    """Work out all of a player's records again, by going through their wins in order."""
    Player.objects.select_for_update().get(pk=player.pk)
    deleted_at = {
        (deletion.rules_key, deletion.players): deletion.deleted_at
        for deletion in Deletion.objects.filter(player=player)
    }
    Record.objects.filter(player=player).delete()
    wins = player.games.filter(outcome=Outcome.WON).select_related("match")
    for game in wins.order_by("ended_at").iterator():
        cut_off = deleted_at.get((game.rules_key, game.players))
        if cut_off is None or (game.ended_at and game.ended_at > cut_off):
            note_result(game=game)
