"""What becomes of two sets of games and preferences when a guest signs in.

The caller holds the locks of both players.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from enum import IntEnum

from django.db.models import OuterRef, Q, QuerySet, Subquery

from games import moves
from games.models import Game, Guess, Player
from games.preferences import PREFERENCE_NAMES
from games.rules import play
from games.rules.presets import NEWCOMER
from games.rules.state import Outcome
from games.storing import lock_game_in_hand, save, update

NEVER = datetime.max.replace(tzinfo=UTC)


class Progress(IntEnum):
    """How much a player would miss a game if it were taken off the board."""

    NONE = 0
    RULES_CHOSEN = 1
    TOUCHED = 2  # pegs placed, help taken, or a match begun
    PLAYED = 3  # a guess, or a match with a score


def take_over(*, guest: Player, account: Player) -> Game | None:
    """Give an account a guest's games and preferences.

    Of the two games on the board, the one with more progress goes on, or else the guest's. The
    other is set aside, and returned, unless nobody has touched it.
    """
    own, brought = (_playable(lock_game_in_hand(player)) for player in (account, guest))
    goes_on, other = (own, brought) if _progress(own) > _progress(brought) else (brought, own)
    set_aside = other if _progress(other) >= Progress.TOUCHED else None
    if not set_aside:
        save(other, play.leave(other.state))
    update(other, {"in_hand": False})
    if not goes_on.state.over and _progress(goes_on) < Progress.TOUCHED:
        update(goes_on, {"ranked": True})  # It will be played signed in, from its first peg.

    move_games(Game.objects.filter(player=guest), account=account)
    guest.matches.update(player=account)
    chosen = {name: getattr(guest, name) for name in PREFERENCE_NAMES}
    defaults = Player()
    update(account, {name: v for name, v in chosen.items() if v != getattr(defaults, name)})
    return set_aside


def move_games(games: QuerySet[Game], *, account: Player) -> None:
    """Of two tries at one secret, the one that began first counts."""
    helped, second_tries, dropped = [], [], []
    for pair in _double_tries(games, account):
        counted, spare = sorted(pair, key=lambda game: (_began(game), -game.hand_stamp))
        if _began(spare) < (counted.ended_at or NEVER):
            helped.append(counted.pk)
        if spare.ended_at or spare.rows_used:
            _end(spare, hide_secret=counted.ended_at is None)
            second_tries.append(spare.pk)
        else:
            dropped.append(spare.pk)
    Game.objects.filter(pk__in=helped).update(helped=True)
    Game.objects.filter(pk__in=second_tries).update(second_try=True)
    Game.objects.filter(pk__in=dropped).delete()
    games.update(player=account)


def _double_tries(games: QuerySet[Game], account: Player) -> Iterator[tuple[Game, Game]]:
    first_row = Guess.objects.filter(game=OuterRef("pk"), row=1).values("made_at")
    tries = Game.objects.filter(second_try=False).annotate(first_row_at=Subquery(first_row))
    for secret in ("daily_id", "challenge_id"):
        brought = games.filter(Q((f"{secret}__isnull", False)), second_try=False)
        ids = dict(brought.values_list(secret, "pk"))
        own = list(tries.filter(Q((f"{secret}__in", ids)), player=account))
        twins = tries.in_bulk([ids[getattr(game, secret)] for game in own])
        for game in own:
            yield game, twins[ids[getattr(game, secret)]]


def _began(game: Game) -> datetime:
    """When a try first showed a hint, help or the secret. The time of help is not stored."""
    if game.helped:
        return game.started_at
    return game.first_row_at or game.ended_at or NEVER  # type: ignore[attr-defined]


def _end(spare: Game, *, hide_secret: bool) -> None:
    """A finished game shows its secret, so one whose secret is still in play must forget it."""
    if spare.ended_at is None:
        state = play.end(spare.state, Outcome.ABANDONED)
        save(spare, replace(state, secret=()) if hide_secret else state)


def _progress(game: Game) -> Progress:
    state = game.state
    if not state.over:
        # The computer makes its first guess unasked.
        if (state.turns if state.computer_guesses else state.guesses) or game.number > 1:
            return Progress.PLAYED
        if game.match or state.guesses or state.hand.stamp or state.helped:
            return Progress.TOUCHED
    return Progress.NONE if game.rules == NEWCOMER.rules else Progress.RULES_CHOSEN


def _playable(game: Game) -> Game:
    """A match that is between two games can be set aside only once its next game is there."""
    return moves.next_game(game=game) if game.state.over and game.match_goes_on else game
