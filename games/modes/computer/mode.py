from django.utils.translation import gettext_lazy as _

from games import coach
from games.kind import Kind
from games.mode import Mode, Offer
from games.models import Game
from games.modes.computer import moves
from games.modes.computer.presenter import ComputerPresenter
from games.rules import Row, Rules, computer
from games.rules.codemaker import Answer
from games.rules.state import State


class ComputersGame(Kind):
    name = "computer"
    label = _("The computer guesses")
    presenter = ComputerPresenter()
    template_folder = "games/modes/computer"
    players_choice = (0, _("Computer guesses"))
    player_guesses = False
    has_own_board = False
    stands_alone = True

    def start(self, rules: Rules) -> State:
        return computer.guess(computer.start(rules), coach.suggestion)

    def confirm_code(self, game: Game, pegs: Row) -> Game:
        return moves.show_code(game=game, pegs=pegs)

    def confirm_hints(self, game: Game, answer: Answer) -> Game:
        return moves.confirm_hints(game=game, answer=answer)

    def hidden_from_admin(self) -> None:
        return None


class ComputerGuesses(Mode):
    kinds = (ComputersGame(),)
    offer = Offer("play", tiles="games/modes/computer/offer.html")
