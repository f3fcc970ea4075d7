from games.models.games import GUESSER_HAD_HELP, ON_THE_BOARD, SEALED, Game, Player
from games.models.rows import Guess, Hint
from games.models.sent_form import SentForm
from games.models.tally import Tally
from games.models.together import NAME_LENGTH, Challenge, Daily, Match

__all__ = [
    "GUESSER_HAD_HELP",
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
    "SentForm",
    "Tally",
]
