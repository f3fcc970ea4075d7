"""Carrying a guest's games, records and preferences into the account that they sign in to."""

from functools import partial
from typing import Any

from django.db.models import Q
from django.http import HttpRequest

from games.middleware.visitors import PLAYER_FIELD, Visitor
from games.models import Game, Player
from games.modes.puzzles.owners import merge_attempts
from games.modes.rooms.owners import merge_seats
from games.moves import batches, guest_merge
from games.moves.locks import lock_player
from mastermind_site.accounts.deleting import lock_what_they_share
from mastermind_site.accounts.models import User
from records import keeping, leaderboards
from records.models import Standing

LEAVE_FIELD = "leave_games"  # of the form for signing in


def carry_guest_into_account(*, request: HttpRequest, user: User, **signal: Any) -> None:
    """Receives `user_logged_in`."""
    visitor: Visitor | None = getattr(request, "visitor", None)
    if not (visitor and visitor.guests) or LEAVE_FIELD in request.POST:
        return
    # If the form was of a guest who has gone since, nobody else's games may go in their place.
    named = request.POST.get(PLAYER_FIELD)
    if guest := visitor.guest(named) if named else visitor.present_guest:
        merge(token_hash=str(guest.token_hash), user=user)


def merge(*, token_hash: str, user: User) -> None:
    """If this is cut short, each game is whole and has an owner. Signing in again finishes it."""
    batches.run_in_batches(partial(_merge_batch, token_hash, user))


def _merge_batch(token_hash: str, user: User) -> bool:
    """Returns whether there is more."""
    lock_what_they_share(Player.objects.filter(Q(token_hash=token_hash) | Q(user=user)))
    guest = Player.objects.select_for_update().filter(token_hash=token_hash).first()
    if guest is None:
        return False
    is_new = not Player.objects.filter(user=user).exists()
    account = lock_player(Player(user=user))
    if is_new:
        guest_merge.take_after(guest=guest, account=account)
    merge_seats(guest=guest, account=account)
    # Games that belong with a match, a record or the board wait for the last batch.
    loose = guest.games.finished().not_current().filter(match=None, record=None)
    ids = list(loose.values_list("pk", flat=True)[: batches.GAMES_PER_BATCH])
    if len(ids) == batches.GAMES_PER_BATCH:
        guest_merge.move_games(Game.objects.filter(pk__in=ids), account=account)
        return True

    set_aside = guest_merge.merge_games(guest=guest, account=account)
    merge_attempts(guest=guest, account=account)
    keeping.merge_records(guest=guest, account=account)
    ranked = {standing.rules for standing in Standing.objects.filter(player=guest)}
    guest.delete()
    for rules in ranked | ({set_aside.rules} if set_aside else set()):
        leaderboards.update_standing(account, rules)
    return False
