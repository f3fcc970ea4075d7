"""Carrying a guest's games, records and preferences into the account that they sign in to."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest

from games import takeover
from games.models import Player
from games.storing import lock_player
from games.visitors import Visitor
from mastermind_site.accounts.models import User
from records import keeping, leaderboards


def carry_guest_into_account(*, request: HttpRequest, user: User, **signal: Any) -> None:
    """Receives `user_logged_in`."""
    visitor: Visitor | None = getattr(request, "visitor", None)
    if visitor:
        merge(token_hash=visitor.token_hash, user=user)


@transaction.atomic
def merge(*, token_hash: str, user: User) -> None:
    guest = Player.objects.select_for_update().filter(token_hash=token_hash).first()
    if guest is None:
        return
    account = lock_player(Player(user=user))
    set_aside = takeover.take_over(guest=guest, account=account)
    keeping.take_over(guest=guest, account=account)
    guest.delete()
    if set_aside:
        leaderboards.update_standing(account, set_aside.rules)
