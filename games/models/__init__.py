from games.models.devices import Device, PlayerLink
from games.models.explanation import Explanation
from games.models.games import Game
from games.models.names import NAME_LENGTH
from games.models.players import Player
from games.models.queries import GameQuerySet, get_or_none
from games.models.rate_limit_count import RateLimitCount
from games.models.reviews import RowReview
from games.models.rows import ROW_LENGTH, Guess, Hint
from games.models.sent_form import SentForm

__all__ = [
    "NAME_LENGTH",
    "ROW_LENGTH",
    "Device",
    "Explanation",
    "Game",
    "GameQuerySet",
    "Guess",
    "Hint",
    "Player",
    "PlayerLink",
    "RateLimitCount",
    "RowReview",
    "SentForm",
    "get_or_none",
]
