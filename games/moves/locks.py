"""Whoever writes to a player's games locks that player first."""

from django.db import connection
from django.db.models import QuerySet

from games import registry
from games.models import Game, Player


def lock_what_they_share(players: QuerySet[Player]) -> None:
    """For a write to all that they have, before the players themselves are locked."""
    for mode in registry.modes:
        mode.lock_what_they_share(players)


def lock_stored_player(player: Player) -> Player:
    """Hold a player's row to the end of the transaction, for a write that is not theirs."""
    return Player.objects.select_for_update().get(pk=player.pk)


def lock_player(player: Player, *, device_hash: str = "") -> Player:
    """The same for a player's own write. A newcomer is stored here, on their device."""
    if player.pk is not None:
        return lock_stored_player(player)
    players = Player.objects.select_for_update()
    player, created = players.get_or_create(token_hash=player.token_hash, user=player.user)
    if created:
        player.first_game().save(force_insert=True)
        if player.token_hash:
            player.devices.create(token_hash=device_hash or player.token_hash)
    return player


def lock_game(game: Game) -> Game:
    """Take the locks for a move, and read the game again: it may have moved on."""
    locks_rows = connection.features.has_select_for_update  # SQLite locks all as a write begins.
    if locks_rows:
        game.kind.lock_what_is_shared(game)
    player = game.player
    if player.pk is None:
        player = lock_player(player)
    elif locks_rows:  # As `lock_stored_player`, but for the columns, which every row would pay for.
        Player.objects.select_for_update().values_list("pk").get(pk=player.pk)
    locked = Game.objects.select_for_update().get(pk=game.pk, player=player)
    locked.player = player
    return locked


def lock_current_game(player: Player) -> Game:
    """The caller holds the player's lock. That alone would not keep `save_placement` out."""
    return player.games.current().select_for_update().get()
