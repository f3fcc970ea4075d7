"""Challenges: sending a secret as a link, and taking one up. Each write is one transaction."""

from django.db import transaction

from games import kinds, moves
from games.models import Game, Player
from games.modes.challenges.models import Challenge
from games.moves.locks import lock_player
from games.rules import Rules, errors, read_code

MOST_FRIENDS = 50


class ChallengeFull(errors.Refusal):
    template = errors.gettext_noop("This challenge is full: %(most)d friends have taken it up.")


class CannotBeSent(errors.IllegalMove):
    template = errors.gettext_noop("Only the secret of a finished ordinary game can be sent.")


@transaction.atomic
def draft(*, player: Player, rules: Rules) -> Game:
    """A board on which to place the secret. It takes the place of one that was never sent."""
    player = lock_player(player)
    player.games.unfinished().filter(kind=kinds.DRAFT.name).delete()
    game = moves.create_game(player=player, kind=kinds.DRAFT, state=kinds.DRAFT.start(rules))
    Challenge.objects.create(source=game)
    return game


@transaction.atomic
def send(*, game: Game) -> Challenge:
    if not game.can_be_sent:
        raise CannotBeSent
    lock_player(game.player)
    return Challenge.objects.get_or_create(source=game)[0]


@transaction.atomic
def accept(*, player: Player, challenge: Challenge, name: str) -> Game:
    """The player's try at the challenge: the one that they have, or else a new one."""
    player = lock_player(player)
    if game := challenge.game_of(player):
        return game
    Challenge.objects.select_for_update().get(pk=challenge.pk)  # for the count of its friends
    if challenge.games.count() >= MOST_FRIENDS:
        raise ChallengeFull(most=MOST_FRIENDS)
    rules = challenge.source.rules
    state = kinds.CHALLENGE.start(rules, read_code(challenge.source.secret, rules))
    return moves.create_game(
        player=player, kind=kinds.CHALLENGE, state=state, challenge=challenge, friend=name
    )
