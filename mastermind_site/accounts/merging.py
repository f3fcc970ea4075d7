"""Carrying a guest's games, records and preferences into an account, or into another guest."""

from functools import partial

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q

from games import registry
from games.middleware.visitors import PLAYER_FIELD, PlayerRequest
from games.models import Game, Player
from games.moves import batches, guest_merge, naming
from games.moves.locks import lock_player, lock_what_they_share
from mastermind_site.accounts.models import User
from records import keeping, leaderboards

LEAVE_FIELD = "leave_games"  # of the forms for signing in and up


def guest_to_carry(request: PlayerRequest) -> Player | None:
    """If the form was of a guest who has gone since, nobody else's games may go in their place."""
    if LEAVE_FIELD in request.POST:
        return None
    named = request.POST.get(PLAYER_FIELD)
    return request.visitor.guest(named) if named else request.visitor.present_guest


def carry_into_account(request: PlayerRequest, guest: Player | None, user: User) -> Game | None:
    """Returns the game that had to be set aside, if one did."""
    if LEAVE_FIELD in request.POST:
        return None
    request.visitor.take_over_pages_of(guest)
    return merge(guest=guest, into=Player(user=user)) if guest else None


def merge(*, guest: Player, into: Player) -> Game | None:
    """If this is cut short, each game is whole and has an owner. Merging again finishes it."""
    batches.run_in_batches(partial(_move_loose_games, guest, into))
    return _move_the_rest(guest, into)


def _move_loose_games(guest: Player, into: Player) -> bool:
    """Returns whether there are more. Those that belong with something else wait."""
    if (both := _lock_both(guest, into)) is None:
        return False
    guest, into = both
    games = guest.games.of_kinds(lambda kind: kind.stands_alone)
    loose = games.finished().not_current().filter(record=None)
    ids = list(loose.values_list("pk", flat=True)[: batches.GAMES_PER_BATCH])
    if len(ids) < batches.GAMES_PER_BATCH:
        return False
    guest_merge.move_games(Game.objects.filter(pk__in=ids), into=into)
    return True


@transaction.atomic
def _move_the_rest(guest: Player, into: Player) -> Game | None:
    if (both := _lock_both(guest, into)) is None:
        return None
    guest, into = both
    for mode in registry.modes:
        mode.merge(guest=guest, into=into)
    if guest.name and not into.own_name:
        guest_merge.take_after(guest=guest, into=into)
        naming.hand_over_name(guest, into)
    set_aside = guest_merge.merge_games(guest=guest, into=into)
    keeping.merge_records(guest=guest, into=into)
    about_players = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Player))
    about_players.filter(object_id=str(guest.pk)).update(object_id=str(into.pk))
    guest.delete()
    naming.drop_needless_number(into)
    leaderboards.update_entries(into)
    return set_aside


def _lock_both(guest: Player, into: Player) -> tuple[Player, Player] | None:
    """None if the guest has gone. An account that has not played yet is stored here."""
    kept = Player.objects.filter(Q(pk=into.pk) if into.pk else Q(user=into.user))
    lock_what_they_share(kept | Player.objects.filter(pk=guest.pk))
    locked = Player.objects.select_for_update().filter(pk=guest.pk, user=None).first()
    if locked is None:
        return None
    is_new = not kept.exists()
    into = lock_player(into)
    if is_new:
        guest_merge.take_after(guest=locked, into=into)
    return locked, into
