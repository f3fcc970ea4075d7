"""Carrying a guest's games, records and preferences into the account that they sign in to."""

from functools import partial

from django.db import transaction
from django.db.models import Q

from games import registry
from games.middleware.visitors import PLAYER_FIELD, PlayerRequest
from games.models import Game, Player
from games.moves import batches, guest_merge
from games.moves.locks import lock_player, lock_what_they_share
from mastermind_site.accounts.models import User
from records import keeping, leaderboards
from records.models import LeaderboardEntry

LEAVE_FIELD = "leave_games"  # of the forms for signing in and up


def carry_guest_into_account(request: PlayerRequest, user: User) -> Game | None:
    """Returns the game that had to be set aside, if one did."""
    visitor = request.visitor
    if LEAVE_FIELD in request.POST:
        return None
    # If the form was of a guest who has gone since, nobody else's games may go in their place.
    named = request.POST.get(PLAYER_FIELD)
    guest = visitor.guest(named) if named else visitor.present_guest
    visitor.take_over_pages_of(guest)
    return merge(token_hash=str(guest.token_hash), user=user) if guest else None


def merge(*, token_hash: str, user: User) -> Game | None:
    """If this is cut short, each game is whole and has an owner. Signing in again finishes it."""
    batches.run_in_batches(partial(_move_loose_games, token_hash, user))
    return _move_the_rest(token_hash, user)


def _move_loose_games(token_hash: str, user: User) -> bool:
    """Returns whether there are more. Those that belong with something else wait."""
    if (both := _lock_both(token_hash, user)) is None:
        return False
    guest, account = both
    games = guest.games.of_kinds(lambda kind: kind.stands_alone)
    loose = games.finished().not_current().filter(record=None)
    ids = list(loose.values_list("pk", flat=True)[: batches.GAMES_PER_BATCH])
    if len(ids) < batches.GAMES_PER_BATCH:
        return False
    guest_merge.move_games(Game.objects.filter(pk__in=ids), account=account)
    return True


@transaction.atomic
def _move_the_rest(token_hash: str, user: User) -> Game | None:
    if (both := _lock_both(token_hash, user)) is None:
        return None
    guest, account = both
    for mode in registry.modes:
        mode.merge(guest=guest, account=account)
    set_aside = guest_merge.merge_games(guest=guest, account=account)
    keeping.merge_records(guest=guest, account=account)
    ranked = {entry.rules for entry in LeaderboardEntry.objects.filter(player=guest)}
    guest.delete()
    for rules in ranked | ({set_aside.rules} if set_aside else set()):
        leaderboards.update_entry(account, rules)
    return set_aside


def _lock_both(token_hash: str, user: User) -> tuple[Player, Player] | None:
    """The guest and the account's player."""
    lock_what_they_share(Player.objects.filter(Q(token_hash=token_hash) | Q(user=user)))
    guest = Player.objects.select_for_update().filter(token_hash=token_hash).first()
    if guest is None:
        return None
    is_new = not Player.objects.filter(user=user).exists()
    account = lock_player(Player(user=user))
    if is_new:
        guest_merge.take_after(guest=guest, account=account)
    return guest, account
