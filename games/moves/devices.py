"""Which guests are on which devices. A write to a device locks all who share it."""

import secrets
from collections.abc import Mapping

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.models import Device, Player, names
from games.moves.locks import lock_current_game, lock_player, lock_stored_player
from games.moves.naming import give_name
from games.moves.saving import save_changes
from games.rules import errors

MOST_PLAYERS = 8  # on a device
MOST_DEVICES = 10  # for a player


class DeviceFull(errors.Refusal):
    template = errors.gettext_noop(
        "A device has room for %(most)d players. Take one off before you add another."
    )


class NameInUse(errors.Refusal):
    template = errors.gettext_noop("Someone on this device has that name. Choose another.")


class TooManyDevices(errors.Refusal):
    template = errors.gettext_noop(
        "A player can be on %(most)d devices. Take one off before you add another."
    )


class OnlyDevice(errors.Refusal):
    template = errors.gettext_noop(
        "This is the player’s only device, and nobody could bring them back. "
        "Put them on another one first."
    )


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
    player = lock_player(Player(token_hash=_unknown_hash()), device_hash=device_hash)
    return _describe(player, {**details, "language": present.language})


@transaction.atomic
def change_player(*, device_hash: str, player: Player, details: Mapping[str, object]) -> Player:
    others = [other for other in _lock_device(device_hash) if other != player]
    if names.key(str(details["name"])) != player.name_key:
        _require_free_name(details, others)
    return _describe(lock_player(player), details)


@transaction.atomic
def rename(*, player: Player, name: str) -> Player:
    """An admin's change, which is made on no device."""
    return _describe(lock_stored_player(player), {"name": name})


@transaction.atomic
def put_on_device(*, device_hash: str, player: Player, replaces: Player | None = None) -> None:
    """A player who has all the devices they may have loses the one that was seen longest ago.

    `replaces` is a guest of this device who is about to be merged into them.
    """
    others = [other for other in _lock_device(device_hash) if other not in (player, replaces)]
    if len(others) >= MOST_PLAYERS:
        raise DeviceFull(most=MOST_PLAYERS)
    player = lock_stored_player(player)
    player.devices.get_or_create(token_hash=device_hash)
    elsewhere = player.devices.exclude(token_hash=device_hash).order_by("-last_seen_on", "-pk")
    for spare in elsewhere[MOST_DEVICES - 1 :]:
        _take_off(player, spare)


@transaction.atomic
def take_off_device(*, device: Device, by_an_admin: bool = False) -> None:
    """Nothing of the player's is deleted."""
    player = lock_stored_player(device.player)
    if not (by_an_admin or can_do_without(device)):
        raise OnlyDevice
    _take_off(player, device)
    player.links.update(expires_at=timezone.now())  # That device may have made one.


def can_do_without(device: Device) -> bool:
    """At home, whoever runs the site can make a link for any named player."""
    player = device.player
    is_on_the_sheet = bool(player.name) and not settings.SITE_URL
    return is_on_the_sheet or player.devices.exclude(pk=device.pk).exists()


def _take_off(player: Player, device: Device) -> None:
    player.devices.filter(pk=device.pk).delete()
    if player.token_hash == device.token_hash:
        save_changes(player, {"token_hash": _unknown_hash()})


def _unknown_hash() -> str:
    return secrets.token_hex(32)


def _lock_device(device_hash: str) -> list[Player]:
    players = Player.objects.on_device(device_hash)
    list(players.select_for_update())
    return list(players)  # Again, for one who was added while this waited.


def _require_free_name(details: Mapping[str, object], others: list[Player]) -> None:
    if names.key(str(details["name"])) in {
        names.key(other.name or other.shown_name) for other in others
    }:
        raise NameInUse


def _describe(player: Player, details: Mapping[str, object]) -> Player:
    give_name(player, str(details["name"]))
    save_changes(player, {field: value for field, value in details.items() if field != "name"})
    game = lock_current_game(player)
    if player.has_public_name and game.kind.is_ranked and not (game.is_started or game.ended_at):
        # It will be played under that name, from its first peg.
        save_changes(game, {"ranked": True})
    return player
