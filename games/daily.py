"""The daily game: one secret a day for each type, and one try at it."""

from datetime import date

from django.db import transaction

from games.models import Daily, Game, Player
from games.rules import Rules, read_code, write_row
from games.rules.codes import draw_secret
from games.rules.presets import Preset, Type
from games.storing import lock_player

RULES: dict[Type, Rules] = {game_type: Preset(game_type).rules for game_type in Type}


@transaction.atomic
def start(*, player: Player, game_type: Type, day: date) -> Game:
    """The player's try at that day's secret: the one that they have, or else a new one."""
    player, rules = lock_player(player), RULES[game_type]
    daily, _created = Daily.objects.get_or_create(
        day=day, rules_key=rules.key, defaults={"secret": write_row(draw_secret(rules))}
    )
    game = player.games.filter(daily=daily, second_try=False).first()
    if game is None:
        secret = read_code(daily.secret, rules)
        game = Game.dealt(
            player=player, rules=rules, secret=secret, kind=Game.Kind.DAILY, daily=daily
        )
        game.save(force_insert=True)
    return game
