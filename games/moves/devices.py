"""The players who share one device. Each write locks them all, so that their names stay apart."""

import secrets
from collections.abc import Mapping

from django.db import transaction

from games.models import Player, names
from games.moves.locks import lock_current_game, lock_player
from games.moves.saving import save_changes
from games.rules import errors

MOST_PLAYERS = 8


class DeviceFull(errors.Refusal):
    template = errors.gettext_noop(
        "A device has room for %(most)d players. Remove one before you add another."
    )


class NameInUse(errors.Refusal):
    template = errors.gettext_noop("Someone on this device has that name. Choose another.")


@transaction.atomic
def add_player(*, device_hash: str, present: Player, details: Mapping[str, object]) -> Player:
    """A newcomer who has not played is not left behind as a nameless guest: they are the one."""
    is_newcomer = present.pk is None and present.user_id is None
    first = lock_player(present) if is_newcomer else None
    if present.user_id and not Player.objects.on_device(device_hash).exists():
        lock_player(present)  # There is no guest to lock yet.
    players = _lock_device(device_hash)
    _require_free_name(details, players)
    if first and not first.name:
        return _describe(first, details)
    if len(players) >= MOST_PLAYERS:
        raise DeviceFull(most=MOST_PLAYERS)
    player = lock_player(Player(token_hash=secrets.token_hex(32)))
    return _describe(player, {**details, "device_hash": device_hash, "language": present.language})


@transaction.atomic
def change_player(*, device_hash: str, player: Player, details: Mapping[str, object]) -> Player:
    _require_free_name(details, [other for other in _lock_device(device_hash) if other != player])
    return _describe(lock_player(player), details)


def _lock_device(device_hash: str) -> list[Player]:
    players = Player.objects.on_device(device_hash)
    list(players.select_for_update())
    return list(players)  # Again, for one who was added while this waited.


def _require_free_name(details: Mapping[str, object], others: list[Player]) -> None:
    if names.key(str(details["name"])) in {names.key(other.shown_name) for other in others}:
        raise NameInUse


def _describe(player: Player, details: Mapping[str, object]) -> Player:
    save_changes(player, details)
    game = lock_current_game(player)
    if player.has_public_name and game.kind.is_ranked and not (game.is_started or game.ended_at):
        save_changes(
            game, {"ranked": True}
        )  # It will be played under that name, from its first peg.
    return player
