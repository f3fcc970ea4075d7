from games.models.games import SEALED, Game, Player
from games.models.rows import Guess, Hint
from games.models.tally import Tally
from games.models.together import NAME_LENGTH, Challenge, Daily, Match

__all__ = [
    "NAME_LENGTH",
    "SEALED",
    "Challenge",
    "Daily",
    "Game",
    "Guess",
    "Hint",
    "Match",
    "Player",
    "Tally",
]
