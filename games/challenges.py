"""Challenges: sending a secret as a link, and taking one up. Each write is one transaction."""

from django.db import transaction
from django.db.models import QuerySet

from games.models import Challenge, Game, Player
from games.rules import Rules, errors, read_code
from games.rules.state import Outcome, Phase
from games.storing import lock_player

MOST_FRIENDS = 50


class ChallengeFull(errors.Refusal):
    template = errors.gettext_noop("This challenge is full: %(most)d friends have taken it up.")


class CannotBeSent(errors.IllegalMove):
    template = errors.gettext_noop("Only the secret of a finished ordinary game can be sent.")


def sent() -> QuerySet[Challenge]:
    """All but those whose secret is still being placed."""
    return Challenge.objects.filter(source__phase=Phase.OVER).select_related("source")


def can_be_sent(game: Game) -> bool:
    """Not a daily game or a challenge: others may not have played that secret yet."""
    return game.kind == Game.Kind.ORDINARY and game.outcome not in ("", Outcome.UNPLAYED)


@transaction.atomic
def draft(*, player: Player, rules: Rules) -> Game:
    """A board on which to place the secret. It takes the place of one that was never sent."""
    player = lock_player(player)
    player.games.filter(kind=Game.Kind.DRAFT, ended_at=None).delete()
    game = Game.dealt(player=player, rules=rules, kind=Game.Kind.DRAFT)
    game.save(force_insert=True)
    Challenge.objects.create(source=game)
    return game


@transaction.atomic
def send(*, game: Game) -> Challenge:
    if not can_be_sent(game):
        raise CannotBeSent
    lock_player(game.player)
    return Challenge.objects.get_or_create(source=game)[0]


@transaction.atomic
def take_up(*, player: Player, challenge: Challenge, name: str) -> Game:
    """The player's try at the challenge: the one that they have, or else a new one."""
    player = lock_player(player)
    if game := try_of(player, challenge):
        return game
    Challenge.objects.select_for_update().get(pk=challenge.pk)  # for the count of its friends
    if challenge.games.count() >= MOST_FRIENDS:
        raise ChallengeFull(most=MOST_FRIENDS)
    rules = challenge.source.rules
    game = Game.dealt(
        player=player,
        rules=rules,
        secret=read_code(challenge.source.secret, rules),
        kind=Game.Kind.CHALLENGE,
        challenge=challenge,
        friend=name,
    )
    game.save(force_insert=True)
    return game


def try_of(player: Player, challenge: Challenge) -> Game | None:
    return challenge.games.filter(player_id=player.pk, second_try=False).first()
