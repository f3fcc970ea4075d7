from typing import TYPE_CHECKING, Any

from django.apps import apps

from games.models.explanation import Explanation
from games.models.games import Game
from games.models.match import Match
from games.models.names import NAME_LENGTH
from games.models.players import Player
from games.models.queries import GameQuerySet
from games.models.rows import ROW_LENGTH, Guess, Hint
from games.models.sent_form import SentForm
from games.models.tally import Tally

__all__ = [
    "NAME_LENGTH",
    "ROW_LENGTH",
    "Challenge",
    "Daily",
    "Explanation",
    "Game",
    "GameQuerySet",
    "Guess",
    "Hint",
    "Match",
    "Player",
    "SentForm",
    "Tally",
]

if TYPE_CHECKING:
    Challenge: Any
    Daily: Any
else:

    def __getattr__(name: str) -> Any:
        """Programs find the modes' models here too, though nothing here imports a mode."""
        model = apps.all_models["games"].get(name.lower())
        if model is None or model.__name__ != name:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return model
