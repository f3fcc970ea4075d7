"""Every write. Each is one transaction: take the player's lock, ask the rules, save.

A move returns the game as it then stands. One that the rules refuse raises their `Refusal`, and
stores nothing.
"""

from collections.abc import Callable, Mapping
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.models import Game, Guess, Hint, Player
from games.rules import Rules, play, write_row
from games.rules.play import Placement
from games.rules.state import State
from games.signals import game_ended


class GameInProgress(Exception):
    """A new game would cost the player the one in hand, and they have not agreed to that."""


def place_pegs(*, game: Game, placement: Placement) -> Game:
    return _move(game, lambda state: play.place(state, placement))


def confirm_row(*, game: Game, placement: Placement) -> Game:
    return _move(game, lambda state: play.confirm(state, placement))


def open_shield(*, game: Game) -> Game:
    return _move(game, play.open_shield)


def close_shield(*, game: Game) -> Game:
    return _move(game, play.close_shield)


def give_up(*, game: Game) -> Game:
    return _move(game, play.give_up)


@transaction.atomic
def next_game(*, game: Game) -> Game:
    """Follow a finished game with another under the same rules, unless that has been done."""
    current = lock_player(game.player).game_in_hand()
    if current != game or not current.state.over:
        return current
    return _replace(current, current.rules)


@transaction.atomic
def start_game(
    *,
    player: Player,
    rules: Rules,
    abandon: UUID | None = None,
    preferences: Mapping[str, object] | None = None,
) -> Game:
    """Start a game. If the one in hand has a guess, `abandon` must be its id."""
    player = lock_player(player)
    current = player.game_in_hand()
    if current.state.turns and not current.state.over and current.pk != abandon:
        raise GameInProgress
    _update(player, preferences or {})
    return _replace(current, rules)


@transaction.atomic
def set_preferences(*, player: Player, preferences: Mapping[str, object]) -> None:
    _update(lock_player(player), preferences)


def lock_player(player: Player) -> Player:
    """Hold the player's row to the end of the transaction. A newcomer is stored here."""
    players = Player.objects.select_for_update()
    if player.pk is not None:
        player = players.get(pk=player.pk)
    else:
        player, created = players.get_or_create(token_hash=player.token_hash)
        if created:
            player.first_game().save(force_insert=True)
    _update(player, {"last_move_on": timezone.localdate()})
    return player


@transaction.atomic
def _move(game: Game, move: Callable[[State], State]) -> Game:
    # What the view read may be out of date by the time the lock is ours.
    game = lock_player(game.player).games.get(pk=game.pk)
    _save(game, move(game.state))
    return game


def _replace(current: Game, rules: Rules) -> Game:
    _save(current, play.leave(current.state))
    _update(current, {"in_hand": False})
    game = Game.dealt(player=current.player, rules=rules)
    game.save(force_insert=True)
    return game


def _save(game: Game, state: State) -> None:
    before, game.state = game.state, state
    for row, turn in enumerate(state.turns[len(before.turns) :], start=before.row):
        guess = Guess.objects.create(game=game, row=row, pegs=write_row(turn.guess))
        Hint.objects.create(guess=guess, pins="".join(turn.pins), **turn.score._asdict())

    if state.over and not before.over:
        _update(game, {**Game.columns(state), "ended_at": timezone.now()})
        game_ended.send(sender=Game, game=game)
    else:
        _update(game, Game.columns(state))


def _update(row: Player | Game, values: Mapping[str, object]) -> None:
    """Save the values that differ, and make no query if none does."""
    changed = [name for name, value in values.items() if getattr(row, name) != value]
    for name in changed:
        setattr(row, name, values[name])
    row.save(update_fields=changed)
