"""All that the site holds about a player, as plain data."""

from typing import Any

from django.db.models import Prefetch
from django.forms import model_to_dict

from games.models import Game, Guess, Player
from games.preferences import PREFERENCE_NAMES
from games.rules.state import Phase
from mastermind_site.accounts.models import User
from records.models import Record, Standing


def everything(user: User, player: Player) -> dict[str, Any]:
    own = {"player_id": player.pk}
    rows = Prefetch("guesses", Guess.objects.select_related("hint").order_by("row"))
    games = (
        Game.objects.filter(**own)
        .select_related("match", "daily", "sent_as")
        .prefetch_related(rows)
    )
    record_fields = ("rules_key", "players", "rows", "codebreaker", "game", "set_at")
    return {
        "account": {
            **model_to_dict(user, ["username", "email", "date_joined", "last_login"]),
            "on_leaderboards": player.on_leaderboards,
        },
        "preferences": model_to_dict(player, PREFERENCE_NAMES),
        "games": [_game(game) for game in games.order_by("started_at").iterator(chunk_size=500)],
        "records": list(Record.objects.filter(**own).values(*record_fields)),
        "standings": list(Standing.objects.filter(**own).values("rules_key", "average", "games")),
    }


def _game(game: Game) -> dict[str, Any]:
    facts = [
        "kind",
        "rules_key",
        "phase",
        "outcome",
        "helped",
        "coached",
        "ranked",
        "challenge",
        "friend",
        "started_at",
        "ended_at",
    ]
    return {
        "id": game.pk,
        **model_to_dict(game, facts),
        # A download is no way round the shield.
        "secret": game.secret if game.phase == Phase.OVER else None,
        "row_in_hand": game.hand_pegs if game.phase == Phase.GUESSING else None,
        "pinned": game.hand_pinned,
        "match": game.match and {**game.match.lineup._asdict(), "number": game.number},
        "day": game.daily and game.daily.day,
        "sent_as": game.sent_as.pk if hasattr(game, "sent_as") else None,
        "rows": [_row(guess) for guess in game.guesses.all()],
    }


def _row(guess: Guess) -> dict[str, Any]:
    hint = getattr(guess, "hint", None)
    return {
        **model_to_dict(guess, ["row", "pegs", "made_at"]),
        "hint": hint and model_to_dict(hint, ["black", "white", "pins", "by_person"]),
    }
