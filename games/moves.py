"""The moves. Each is one transaction: take the player's lock, ask the rules, save.

A move returns the game as it then stands. One that the rules refuse raises their `Refusal`, and
stores nothing.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from uuid import UUID

from django.db import transaction

from games import coach
from games.models import Game, Player
from games.rules import Code, Refusal, Row, Rules, codemaker, computer, errors, play
from games.rules.codemaker import Answer
from games.rules.match import Lineup
from games.rules.play import Placement
from games.rules.state import State
from games.storing import lock_game, lock_game_in_hand, lock_player, save, save_at_once, update


class GameInProgress(Exception):
    """A new game would cost the player the one in hand, and they have not agreed to that."""


def place_pegs(*, game: Game, placement: Placement) -> Game:
    if save_at_once(game, placement):
        return game
    return _move(game, lambda state: play.place(state, placement))


def confirm_row(*, game: Game, placement: Placement) -> Game:
    auto_score = game.player.auto_score
    return _move(game, lambda state: play.confirm(state, placement, auto_score=auto_score))


def confirm_code(*, game: Game, pegs: Row) -> Game:
    by_kind = {Game.Kind.COMPUTER: computer.show_code, Game.Kind.DRAFT: codemaker.send_code}
    move = by_kind.get(Game.Kind(game.kind), codemaker.confirm_code)
    return _move(game, lambda state: move(state, pegs))


def hand_over(*, game: Game) -> Game:
    return _move(game, codemaker.hand_over)


def place_pins(*, game: Game, answer: Answer) -> Game:
    return _move(game, lambda state: codemaker.place_pins(state, answer))


def confirm_hints(*, game: Game, answer: Answer) -> Game:
    if game.kind == Game.Kind.COMPUTER:
        move = partial(computer.confirm_hints, answer=answer, guesser=coach.suggestion)
        with suppress(Refusal):
            move(game.state)  # The coach remembers its guess, and so need not think under the lock.
        return _move(game, move)
    return _move(game, lambda state: codemaker.confirm_hints(state, answer))


@transaction.atomic
def take_back(*, game: Game, row: int) -> Game:
    """Take back the answer to one of the computer's rows."""
    game = lock_game(game)
    if game.ended_at and not game.in_hand:
        raise errors.GameOver
    save(game, computer.take_back(game.state, row))
    return game


def change_code(*, game: Game) -> Game:
    return _move(game, computer.change_code)


def ask_coach(*, game: Game, about_the_row: bool = False) -> Game:
    return _move(game, lambda state: play.ask_coach(state, about_the_row=about_the_row))


def open_shield(*, game: Game, as_codemaker: bool = False) -> Game:
    return _move(game, lambda state: play.open_shield(state, as_codemaker=as_codemaker))


def close_shield(*, game: Game) -> Game:
    return _move(game, play.close_shield)


def give_up(*, game: Game) -> Game:
    return _move(game, play.give_up)


def next_game(*, game: Game) -> Game:
    """Follow a finished game with the one set aside, or another like it, unless that is done."""
    first_guess = _computers_first_guess(game.kind, game.rules)
    with transaction.atomic():
        current = lock_game_in_hand(lock_player(game.player))
        if current != game or not current.state.over:
            return current
        waiting = current.player.games_set_aside().first()
        if waiting and not current.match_goes_on:
            return _swap(current, waiting)
        return _replace(
            current, game.rules, _lineup(current), game.kind, first_guess, carry_on=True
        )


@transaction.atomic
def resume_game(*, game: Game) -> Game:
    """Bring back a game that is set aside. The one in hand is set aside in its turn."""
    game = lock_game(game)
    current = lock_game_in_hand(game.player)
    if game.in_hand:
        return game
    if game.ended_at:
        raise errors.GameOver
    if current.ended_at and current.match_goes_on:
        current = next_game(game=current)
    if not current.is_started:
        save(current, play.leave(current.state))
    return _swap(current, game)


def start_game(
    *,
    player: Player,
    rules: Rules,
    lineup: Lineup | None = None,
    kind: str = Game.Kind.ORDINARY,
    abandon: UUID | None = None,
    preferences: Mapping[str, object] | None = None,
    careful: bool = False,
) -> Game:
    """Start a game, or with a line-up a match.

    If the game in hand has a guess, `abandon` must be its id; with `careful`, also if it has had
    help or its match has a score. Starting over in mid-game, with nothing changed, concedes that
    game and goes on with the match.
    """
    first_guess = _computers_first_guess(kind, rules)
    with transaction.atomic():
        player = lock_player(player)
        current = lock_game_in_hand(player)
        in_progress = current.state.in_progress
        unchanged = (rules, lineup, kind) == (current.rules, _lineup(current), current.kind)
        if current.pk != abandon:
            if unchanged and _has_just_replaced(current, abandon):
                return current
            if current.costs_to_leave if careful else current.state.has_rows_to_lose:
                raise GameInProgress
        update(player, preferences or {})
        concedes = in_progress and unchanged
        if concedes and current.match and not current.match_goes_on:
            save(current, play.leave(current.state))  # That ends the match, whose result is shown.
            return current
        return _replace(current, rules, lineup, kind, first_guess, carry_on=concedes)


@transaction.atomic
def set_preferences(*, player: Player, preferences: Mapping[str, object]) -> None:
    update(lock_player(player), preferences)


@transaction.atomic
def _move(game: Game, move: Callable[[State], State]) -> Game:
    game = lock_game(game)
    save(game, move(game.state))
    return game


def _lineup(game: Game) -> Lineup | None:
    return game.match.lineup if game.match else None


def _computers_first_guess(kind: str, rules: Rules) -> Code | None:
    """The solver is slow, so this is asked before the lock is taken."""
    return coach.suggestion(rules, ()) if kind == Game.Kind.COMPUTER else None


def _has_just_replaced(current: Game, abandoned: UUID | None) -> bool:
    """Whether a request to abandon that game is the second copy of the one that started this."""
    if abandoned is None or current.state.in_progress or current.state.over:
        return False
    return current.player.games.filter(pk=abandoned, ended_at__isnull=False).exists()


def _swap(current: Game, waiting: Game) -> Game:
    update(current, {"in_hand": False})
    update(waiting, {"in_hand": True})
    return waiting


def _replace(
    current: Game,
    rules: Rules,
    lineup: Lineup | None,
    kind: str,
    first_guess: Code | None,
    *,
    carry_on: bool,
) -> Game:
    """`carry_on` makes the new game the next of the current match, if that has one left."""
    save(current, play.leave(current.state))
    update(current, {"in_hand": False})
    player, match, number = current.player, None, 1
    if carry_on and current.match_goes_on:
        match, number = current.match, current.number + 1
    elif lineup:
        match = player.matches.create(**lineup._asdict())
    game = Game.dealt(player=player, rules=rules, kind=kind, match=match, number=number)
    game.save(force_insert=True)
    if first_guess:
        save(game, computer.guess(game.state, lambda _rules, _turns: first_guess))
    return game
