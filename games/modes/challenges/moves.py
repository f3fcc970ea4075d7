"""Challenges: sending a secret as a link, and taking one up. Each write is one transaction."""

from uuid import UUID

from django.db import transaction

from games import moves
from games.models import NAME_LENGTH, Game, Player
from games.modes.challenges.mode import FriendsGame, SendersCode
from games.modes.challenges.models import Challenge, Removal
from games.moves.locks import lock_game, lock_player
from games.moves.saving import save_changes
from games.rules import Rules, errors, play, read_code

MOST_FRIENDS = 50


class ChallengeFull(errors.Refusal):
    template = errors.gettext_noop("This challenge is full: %(most)d friends have taken it up.")


class Withdrawn(errors.Refusal):
    template = errors.gettext_noop("Whoever sent this challenge has withdrawn it.")


class NothingToAnswer(errors.IllegalMove):
    template = errors.gettext_noop("Finish a friend’s challenge first, then send one back.")


class CannotBeSent(errors.IllegalMove):
    template = errors.gettext_noop("The code of this game cannot be sent as a challenge.")


@transaction.atomic
def start_placing(*, player: Player, rules: Rules, answers: Game | None = None) -> Game:
    """A board on which to place the secret. It takes the place of one that was never sent."""
    player = lock_player(player)
    kind = SendersCode()
    player.games.unfinished().filter(kind_name=kind.name).delete()
    game = moves.create_game(player=player, kind=kind, state=kind.start(rules))
    name = player.own_name[:NAME_LENGTH] or (answers.friend if answers else "")
    Challenge.objects.create(source=game, sender_name=name, answers=answers)
    return game


@transaction.atomic
def send_back(*, game: Game) -> Game:
    """The board for an answer to a challenge: the one that was begun, or else a new one."""
    if not (isinstance(game.kind, FriendsGame) and game.ended_at):
        raise NothingToAnswer
    player = lock_player(game.player)
    begun = player.games.unfinished().filter(sent_as__answers=game).first()
    return begun or start_placing(player=player, rules=game.rules, answers=game)


@transaction.atomic
def send(*, game: Game) -> Challenge:
    if not game.can_be_sent:
        raise CannotBeSent
    name = lock_player(game.player).own_name[:NAME_LENGTH]
    return Challenge.objects.get_or_create(source=game, defaults={"sender_name": name})[0]


@transaction.atomic
def rename_friend(*, game: Game, name: str) -> None:
    save_changes(lock_game(game), {"friend": name})


def change(*, challenge: Challenge, **values: object) -> None:
    Challenge.objects.filter(pk=challenge.pk).update(**values)


@transaction.atomic
def remove_friend(*, challenge: Challenge, game_id: UUID) -> None:
    if game := Game.objects.select_for_update().filter(challenge=challenge, pk=game_id).first():
        Removal.objects.get_or_create(game=game)


@transaction.atomic
def accept(*, player: Player, challenge: Challenge, name: str) -> Game:
    """The player's try at the challenge: the one that they have, or else a new one."""
    player = lock_player(player)
    if game := challenge.game_of(player):
        return game
    # Locked for the count of its friends.
    if Challenge.objects.select_for_update().get(pk=challenge.pk).is_withdrawn:
        raise Withdrawn
    if challenge.tries().count() >= MOST_FRIENDS:
        raise ChallengeFull(most=MOST_FRIENDS)
    rules = challenge.source.rules
    state = play.start(rules, read_code(challenge.source.secret, rules))
    return moves.create_game(
        player=player, kind=FriendsGame(), state=state, challenge=challenge, friend=name
    )
