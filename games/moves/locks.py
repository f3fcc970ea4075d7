"""Whoever writes to a player's games locks that player first."""

from django.db import connection
from django.db.models import QuerySet

from games import kinds
from games.models import Game, GameQuerySet, Player, prepared


def lock_what_is_shared(games: GameQuerySet) -> None:
    """For a write to all of a player's games, before the player is locked."""
    for kind in kinds.TABLE:
        if kind.lock_first:
            kind.lock_first(games.filter(kind=kind.name))


def lock_stored_player(player: Player) -> Player:
    """Hold a player's row to the end of the transaction, for a write that is not theirs."""
    return Player.objects.select_for_update().get(pk=player.pk)


def lock_player(player: Player) -> Player:
    """The same for a player's own write. A newcomer is stored here."""
    if player.pk is not None:
        return lock_stored_player(player)
    players = Player.objects.select_for_update()
    player, created = players.get_or_create(token_hash=player.token_hash, user=player.user)
    if created:
        player.first_game().save(force_insert=True)
    return player


def lock_game(game: Game) -> Game:
    """Take the locks for a move, and read the game again: it may have moved on."""
    locks_rows = connection.features.has_select_for_update  # SQLite locks all as a write begins.
    if locks_rows and (lock_first := game.traits.lock_first):
        lock_first(Game.objects.filter(pk=game.pk))
    player = game.player
    if player.pk is None:
        player = lock_player(player)
    elif locks_rows:
        _locked_player(player=player.pk)
    locked = _locked_game.first(game=game.pk, player=player.pk)
    if locked is None:
        raise Game.DoesNotExist
    locked.player = player
    return locked


@prepared.Prepared
def _locked_player() -> QuerySet[Player, int]:
    players = Player.objects.select_for_update().filter(pk=prepared.number("player"))
    return players.values_list("pk", flat=True)


@prepared.Prepared
def _locked_game() -> QuerySet[Game]:
    games = Game.objects.select_for_update()
    return games.filter(pk=prepared.uuid("game"), player=prepared.number("player"))


def lock_current_game(player: Player) -> Game:
    """The caller holds the player's lock. That alone would not keep `save_placement` out."""
    return player.games.current().select_for_update().get()
