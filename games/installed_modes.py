"""The ways to play, in the order in which they are offered. A newcomer is shown the first."""

from games.modes.challenges.mode import Challenges
from games.modes.computer.mode import ComputerGuesses
from games.modes.daily.mode import DailyGames
from games.modes.lessons.mode import Lessons
from games.modes.match.mode import Matches
from games.modes.practice.mode import Practising
from games.modes.puzzles.mode import Puzzles
from games.modes.rooms.mode import Rooms
from games.modes.solo.mode import Solo

MODES = (
    Solo,
    Matches,
    ComputerGuesses,
    DailyGames,
    Challenges,
    Rooms,
    Lessons,
    Practising,
    Puzzles,
)
