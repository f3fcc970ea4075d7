"""The moves that change which game is the player's current one."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db import transaction

from games.kind import Kind
from games.models import Game, Player
from games.moves.locks import lock_current_game, lock_game, lock_player
from games.moves.saving import create_game, save_changes, save_state
from games.rules import Rules, errors, play
from games.rules.state import State


class GameInProgress(Exception):
    """A new game would cost the player the current one, and they have not agreed to that."""


def start_game(
    *,
    player: Player,
    kind: Kind,
    rules: Rules,
    setup: Mapping[str, Any] | None = None,
    abandon: UUID | None = None,
    preferences: Mapping[str, object] | None = None,
) -> Game:
    """If leaving the current game has a cost, `abandon` must be its id."""
    if kind.has_own_board:
        raise ValueError(f"A {kind.name} game has a board of its own, and is started by its mode.")
    state, setup = kind.start(rules), setup or {}
    with transaction.atomic():
        player = lock_player(player)
        current = lock_current_game(player)
        if current.pk != abandon:
            is_alike = (kind.name, rules) == (current.kind_name, current.rules)
            if (
                is_alike
                and setup == kind.setup_of(current)
                and _has_just_replaced(current, abandon)
            ):
                return current
            if current.costs_to_leave:
                raise GameInProgress
        save_changes(player, preferences or {})
        game = _replace(current, kind, state)
        kind.after_start(game, setup, follows=None)
        return game


def next_game(*, game: Game) -> Game:
    """Follow a finished game with the one set aside, or another like it, unless that is done."""
    kind = game.kind
    if kind.has_own_board:
        return game.player.current_game()
    state = kind.start(game.rules)
    with transaction.atomic():
        current = lock_current_game(lock_player(game.player))
        if current != game or not current.state.over:
            return current
        follows = current if current.has_next_game else None
        if not follows and (waiting := current.player.games_set_aside().first()):
            return _swap(current, waiting)
        game = _replace(current, kind, state)
        kind.after_start(game, kind.setup_of(current), follows)
        return game


@transaction.atomic
def resume_game(*, game: Game) -> Game:
    """Bring back a game that is set aside. The current one is set aside in its turn."""
    game = lock_game(game)
    if game.is_current or game.kind.has_own_board:
        return game
    if game.ended_at:
        raise errors.GameOver
    current = ready_to_set_aside(game.player)
    if not current.is_started:
        save_state(current, play.leave(current.state))
    return _swap(current, game)


def ready_to_set_aside(player: Player) -> Game:
    """The current game. A series can wait between two games only once the next one is there."""
    game = lock_current_game(player)
    return next_game(game=game) if game.ended_at and game.has_next_game else game


def _has_just_replaced(current: Game, abandoned: UUID | None) -> bool:
    """Whether a request to abandon that game is the second copy of the one that started this."""
    if abandoned is None or current.state.in_progress or current.state.over:
        return False
    return current.player.games.finished().filter(pk=abandoned).exists()


def _swap(current: Game, waiting: Game) -> Game:
    save_changes(current, {"is_current": False})
    save_changes(waiting, {"is_current": True})
    return waiting


def _replace(current: Game, kind: Kind, state: State) -> Game:
    save_state(current, play.leave(current.state))
    save_changes(current, {"is_current": False})
    return create_game(player=current.player, kind=kind, state=state)
