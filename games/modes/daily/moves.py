"""The daily game: one secret a day for each type, and one try at it."""

from datetime import date

from django.db import transaction

from games import days, moves
from games.models import Game, Player
from games.modes.daily.mode import DailyGame, LateDailyGame
from games.modes.daily.models import RULES, Daily
from games.moves.locks import lock_player
from games.rules import play, read_code, write_row
from games.rules.codes import draw_secret
from games.rules.presets import Type


@transaction.atomic
def start(*, player: Player, game_type: Type, day: date) -> Game:
    """The player's try at that day's secret: the one that they have, or else a new one."""
    player, rules = lock_player(player), RULES[game_type]
    daily, _created = Daily.objects.get_or_create(
        day=day, rules_key=rules.key, defaults={"secret": write_row(draw_secret(rules))}
    )
    if game := player.games.counted().filter(daily=daily).first():
        return game
    state = play.start(rules, read_code(daily.secret, rules))
    kind = LateDailyGame() if days.has_ended_everywhere(day) else DailyGame()
    return moves.create_game(player=player, kind=kind, state=state, daily=daily)
