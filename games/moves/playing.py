"""The moves within a game."""

from collections.abc import Callable, Mapping

from django.db import transaction

from games.models import Game, Player
from games.moves.locks import lock_game, lock_player
from games.moves.saving import save_changes, save_placement, save_state
from games.rules import Refusal, codemaker, play
from games.rules.codemaker import Answer
from games.rules.play import Placement
from games.rules.state import State


@transaction.atomic
def make_move(game: Game, move: Callable[[State], State]) -> Game:
    game = lock_game(game)
    save_state(game, move(game.state))
    game.kind.after_move(game)
    return game


def place_pegs(*, game: Game, placement: Placement) -> Game:
    game.kind.before_placing(game)
    if save_placement(game, placement):
        return game
    return make_move(game, lambda state: play.place(state, placement))


def confirm_row(*, game: Game, placement: Placement, may_repeat: bool = True) -> Game:
    options = {"auto_score": game.player.auto_score, "may_repeat": may_repeat}
    try:
        return make_move(game, lambda state: play.confirm(state, placement, **options))
    except Refusal:
        game.kind.catch_up(game)  # Only now, since few rows come when their time is up.
        game.kind.after_refused_row(game, placement.row)
        raise


def place_pins(*, game: Game, answer: Answer) -> Game:
    return make_move(game, lambda state: codemaker.place_pins(state, answer))


def ask_coach(*, game: Game, about_the_row: bool = False) -> Game:
    return make_move(game, lambda state: play.ask_coach(state, about_the_row=about_the_row))


@transaction.atomic
def open_shield(*, game: Game, as_codemaker: bool = False) -> Game:
    game = make_move(game, lambda state: play.open_shield(state, as_codemaker=as_codemaker))
    game.kind.after_look(game)
    return game


def close_shield(*, game: Game) -> Game:
    return make_move(game, play.close_shield)


def give_up(*, game: Game) -> Game:
    return make_move(game, play.give_up)


@transaction.atomic
def store_player(*, player: Player) -> Player:
    """For one who has to be there before their first move."""
    return lock_player(player)


@transaction.atomic
def set_preferences(*, player: Player, preferences: Mapping[str, object]) -> None:
    save_changes(lock_player(player), preferences)
