"""Deleting a user or a guest, with all that they have played.

One short transaction deletes the user and every trace of their name, and gives their player a
token that no browser can have. The games then go in batches. If a crash cuts that short,
`finish_deleting` finds the player by that token.
"""

import uuid
from functools import partial
from typing import Any

from django.contrib.admin.models import DELETION, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import models, transaction
from django.db.models.functions import Cast

from games import registry
from games.models import Game, Player
from games.moves import batches
from games.moves.locks import lock_what_they_share
from mastermind_site.accounts.models import User
from records.models import LeaderboardEntry, Record

DELETED = "deleted "


@transaction.atomic
def delete_user(user: User) -> None:
    """Does nothing if the user is gone already. It may be called inside a transaction."""
    # The locks come in the same order as in a move.
    lock_what_they_share(Player.objects.filter(user=user.pk))
    player = Player.objects.select_for_update().filter(user=user.pk).first()
    users = User.objects.filter(pk=user.pk)
    if player:
        delete_player(player)
    _log_entries_about(users).delete()
    LogEntry.objects.filter(object_repr=user.username).exclude(
        content_type__app_label="auth"  # A group may have the same name.
    ).delete()
    users.delete()  # allauth's copies of the email address go with it.


@transaction.atomic
def delete_guest(player_id: int, *, among: models.QuerySet[Player]) -> bool:
    """Only if they are still `among` those once they are locked. Returns whether they were."""
    lock_what_they_share(Player.objects.filter(pk=player_id))
    guest = among.select_for_update().filter(pk=player_id).first()
    if guest:
        delete_player(guest)
    return guest is not None


def delete_player(player: Player) -> None:
    """The caller holds the player's lock. Games beyond the first batch go after the commit."""
    for mode in registry.modes:
        mode.forget(player)
    players = Player.objects.filter(pk=player.pk)
    _log_entries_about(players).delete()
    for model in (Record, LeaderboardEntry):
        rows = model._default_manager.filter(player=player)
        _log_entries_about(rows).delete()
        rows.delete()
    player.devices.all().delete()
    player.links.all().delete()
    players.update(user=None, token_hash=DELETED + uuid.uuid4().hex, name="", name_key="")
    batch = partial(_delete_batch, player.pk)
    if batch():
        # Robust, because the account is gone even if this fails.
        transaction.on_commit(lambda: batches.run_in_batches(batch), robust=True)


def log_without_the_name(deleted: models.Model, *, by: int) -> None:
    """For the admin's log, where Django's own entry would keep it."""
    LogEntry.objects.create(
        user_id=by,
        content_type=ContentType.objects.get_for_model(deleted),
        object_repr=f"#{deleted.pk}",
        action_flag=DELETION,
    )


def finish_deleting() -> None:
    for player in Player.objects.filter(token_hash__startswith=DELETED):
        batches.run_in_batches(partial(_delete_batch, player.pk))


def _delete_batch(player_id: int) -> bool:
    """Returns whether there is more."""
    lock_what_they_share(Player.objects.filter(pk=player_id))
    player = Player.objects.select_for_update().filter(pk=player_id).first()
    if player is None:
        return False
    size = batches.GAMES_PER_BATCH
    of_modes = (rows for mode in registry.modes for rows in mode.rows_to_delete(player))
    for rows in (Game.objects.of(player), *of_modes):
        some = list(rows.values_list("pk", flat=True)[:size])
        rows.filter(pk__in=some).only("pk").delete()
        if len(some) == size:
            return True
    player.delete()
    return False


def _log_entries_about(rows: models.QuerySet[Any]) -> models.QuerySet[LogEntry]:
    return LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(rows.model),
        object_id__in=rows.values(text=Cast("pk", models.TextField())),
    )
