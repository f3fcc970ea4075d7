from games.models.games import ON_THE_BOARD, SEALED, Game, Player
from games.models.rows import Guess, Hint
from games.models.tally import Tally
from games.models.together import NAME_LENGTH, Challenge, Daily, Match

__all__ = [
    "NAME_LENGTH",
    "ON_THE_BOARD",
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
