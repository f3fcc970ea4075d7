from dataclasses import replace
from random import SystemRandom

from django.db import transaction

from games import coach, moves
from games.models import Game, Guess, Player
from games.modes.practice.mode import Practice
from games.modes.practice.models import PracticeGame
from games.moves.locks import lock_player
from games.moves.saving import save_state
from games.rules import Rules, errors, play
from games.rules.ruleset import ROWS
from games.rules.state import Turn


class NothingToPlay(errors.IllegalMove):
    template = errors.gettext_noop("One of these rows is the code, so there is nothing to play.")


class NoRowLeft(errors.IllegalMove):
    template = errors.gettext_noop("A game has at most %(rows)d rows, so none is left to play.")


class NoCodeToFind(errors.IllegalMove):
    template = errors.gettext_noop("No code fits these rows, so there is none to find.")


def try_again(*, game: Game, row: int) -> Game:
    turns = game.state.turns[: row - 1]
    return _start(game.player, game.rules, turns, retries=game.guesses.get(row=row))


def play_on(*, player: Player, rules: Rules, turns: tuple[Turn, ...], symbols: str) -> Game:
    """On a longer board, if these rows fill that of the rules."""
    if any(turn.score.black == rules.pegs for turn in turns):
        raise NothingToPlay
    if len(turns) >= ROWS[-1]:
        raise NoRowLeft(rows=ROWS[-1])
    if not coach.codes_left(rules, turns):
        raise NoCodeToFind
    longer = replace(rules, rows=ROWS[-1])
    return _start(player, rules if len(turns) < rules.rows else longer, turns, symbols=symbols)


def _start(
    player: Player,
    rules: Rules,
    turns: tuple[Turn, ...],
    *,
    retries: Guess | None = None,
    symbols: str = "",
) -> Game:
    """Each code that fits is as likely as any other, so having seen the old one is no help."""
    blank = play.start(rules, coach.any_that_fits(rules, turns, share=SystemRandom().random()))
    with transaction.atomic():
        player = lock_player(player)
        untouched = player.games.unfinished().filter(rows_used=len(turns))
        if retries and (game := untouched.filter(practice__retries=retries).first()):
            return game
        game = moves.create_game(player=player, kind=Practice(), state=blank)
        given = tuple(replace(turn, by_person=False) for turn in turns)
        save_state(game, replace(blank, turns=given))
        PracticeGame.objects.create(
            game=game, given_rows=len(turns), retries=retries, symbols=symbols
        )
        return game
