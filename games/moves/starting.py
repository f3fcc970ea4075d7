"""The moves that change which game is the player's current one."""

from collections.abc import Mapping
from uuid import UUID

from django.db import transaction

from games import kinds
from games.kinds import Kind
from games.models import Game, Player
from games.moves.locks import lock_current_game, lock_game, lock_player
from games.moves.saving import create_game, save, update
from games.rules import Rules, errors, play
from games.rules.match import Lineup
from games.rules.state import State


class GameInProgress(Exception):
    """A new game would cost the player the current one, and they have not agreed to that."""


def start_game(
    *,
    player: Player,
    rules: Rules,
    lineup: Lineup | None = None,
    kind: str = kinds.DEFAULT.name,
    abandon: UUID | None = None,
    preferences: Mapping[str, object] | None = None,
    careful: bool = False,
    ends_match: bool = False,
) -> Game:
    """Start a game, or with a line-up a match.

    If the current game has a guess, `abandon` must be its id; with `careful`, also if it has had
    help or its match has a score. Starting over in mid-game, with nothing changed, concedes that
    game and goes on with the match, unless `ends_match`.
    """
    wanted = kinds.named(kind, in_a_match=lineup is not None)
    if wanted.has_own_board:
        raise ValueError(f"A {kind} game has a board of its own, and is started by its mode.")
    state = wanted.start(rules)  # It may be slow, and so comes before the lock.
    with transaction.atomic():
        player = lock_player(player)
        current = lock_current_game(player)
        unchanged = (rules, lineup, wanted) == (current.rules, current.lineup, current.traits)
        if current.pk != abandon:
            if unchanged and _has_just_replaced(current, abandon):
                return current
            if current.costs_to_leave if careful else current.state.has_rows_to_lose:
                raise GameInProgress
        update(player, preferences or {})
        concedes = unchanged and current.state.in_progress and not ends_match
        if concedes and current.match and not current.match_goes_on:
            save(current, play.leave(current.state))  # That ends the match, whose result is shown.
            return current
        return _replace(current, wanted, state, lineup, carry_on=concedes)


def next_game(*, game: Game) -> Game:
    """Follow a finished game with the one set aside, or another like it, unless that is done."""
    kind = game.traits
    if kind.has_own_board:
        return game.player.current_game()
    state = kind.start(game.rules)
    with transaction.atomic():
        current = lock_current_game(lock_player(game.player))
        if current != game or not current.state.over:
            return current
        waiting = current.player.games_set_aside().first()
        if waiting and not current.match_goes_on:
            return _swap(current, waiting)
        return _replace(current, kind, state, current.lineup, carry_on=True)


@transaction.atomic
def resume_game(*, game: Game) -> Game:
    """Bring back a game that is set aside. The current one is set aside in its turn."""
    game = lock_game(game)
    if game.in_hand:
        return game
    if game.ended_at:
        raise errors.GameOver
    current = ready_to_set_aside(game.player)
    if not current.is_started:
        save(current, play.leave(current.state))
    return _swap(current, game)


def ready_to_set_aside(player: Player) -> Game:
    """The current game. A match between two games can wait only once its next game is there."""
    game = lock_current_game(player)
    return next_game(game=game) if game.ended_at and game.match_goes_on else game


def _has_just_replaced(current: Game, abandoned: UUID | None) -> bool:
    """Whether a request to abandon that game is the second copy of the one that started this."""
    if abandoned is None or current.state.in_progress or current.state.over:
        return False
    return current.player.games.finished().filter(pk=abandoned).exists()


def _swap(current: Game, waiting: Game) -> Game:
    update(current, {"in_hand": False})
    update(waiting, {"in_hand": True})
    return waiting


def _replace(
    current: Game, kind: Kind, state: State, lineup: Lineup | None, *, carry_on: bool
) -> Game:
    """`carry_on` makes the new game the next of the current match, if that has one left."""
    save(current, play.leave(current.state))
    update(current, {"in_hand": False})
    player, match, number = current.player, None, 1
    if carry_on and current.match_goes_on:
        match, number = current.match, current.number + 1
    elif lineup:
        match = player.matches.create(**lineup._asdict())
    return create_game(player=player, kind=kind, state=state, match=match, number=number)
