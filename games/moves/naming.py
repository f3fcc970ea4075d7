"""Guests' names. At home nobody can take one that is in use. Elsewhere namesakes get numbers."""

from contextlib import suppress

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import IntegrityError, transaction
from django.db.models import Max

from games.models import Player, names
from games.moves.saving import save_changes
from games.rules import errors


class NameTaken(errors.Refusal):
    template = errors.gettext_noop("Someone here plays under that name already.")


def give_name(player: Player, name: str) -> None:
    """The caller holds the player's lock. Whoever shares a name already may keep it."""
    key = names.key(name)
    row = Player.objects.filter(pk=player.pk)
    if key == player.name_key:
        row.update(name=name)
    else:
        while not _claim(player, name, key):
            pass  # Someone else took it in the same moment.
    player.refresh_from_db(fields=["name", "name_key", "name_number"])


def make_way_for(account_name: str) -> None:
    """An admin can give an account any name. A guest who has it then gets a number."""
    namesakes = Player.objects.called(account_name)
    namesakes.filter(name_number=1).update(name_number=_next_number(account_name))


def hand_over_name(player: Player, heir: Player) -> None:
    """The caller holds the locks of both."""
    name = {field: getattr(player, field) for field in ("name", "name_key", "name_number")}
    save_changes(player, {"name": "", "name_key": ""})
    save_changes(heir, name)


def drop_needless_number(player: Player) -> None:
    """For when their namesake has been merged into them."""
    namesakes = Player.objects.called(player.name)
    if namesakes.count() == 1 and not is_an_accounts(player.name):
        namesakes.update(name_number=1)


def is_an_accounts(name: str) -> bool:
    return get_user_model().objects.filter(name_key=names.key(name)).exists()


def _claim(player: Player, name: str, key: str) -> bool:
    number = _next_number(name) if key else 1
    if number > 1 and not settings.SITE_URL:
        raise NameTaken
    with suppress(IntegrityError), transaction.atomic():
        Player.objects.filter(pk=player.pk).update(name=name, name_key=key, name_number=number)
        return True
    return False


def _next_number(name: str) -> int:
    highest = Player.objects.called(name).aggregate(highest=Max("name_number"))["highest"]
    return int(highest or is_an_accounts(name)) + 1
