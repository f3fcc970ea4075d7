"""Finding one player by what lists call them, for whoever looks after the site."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games import moves
from games.models import Player, names
from mastermind_site.accounts.models import User

MOST_NAMED = 10


def player_called(name: str, *, besides: Player | None = None) -> Player:
    """As in "Otter", "Otter (2)" or "Guest 12". Raises a `ValidationError` that says why not."""
    name = names.tidy(name)
    if user := User.objects.filter(name_key=names.key(name)).first():
        return moves.store_player(player=Player(user=user))
    guests = Player.objects.called(name)
    if not guests and (numbered := re.fullmatch(r"(.+)\(([0-9]{1,9})\)", name)):
        guests = Player.objects.called(numbered[1]).filter(name_number=numbered[2])
    elif names.is_like_a_guests(name) and (number := re.search(r"[0-9]{1,9}$", name)):
        guests = Player.objects.filter(pk=number[0], user=None)
    found = list(guests.order_by("name_number")[:MOST_NAMED])
    found = [one for one in found if one != besides] or found
    if not found:
        raise ValidationError(_("Nobody is called %(name)s."), params={"name": name})
    if len(found) > 1:
        choices = ", ".join(f"{one.name} ({one.name_number})" for one in found)
        text = _("Several have that name. Give one of these: %(names)s")
        raise ValidationError(text, params={"names": choices})
    return found[0]
