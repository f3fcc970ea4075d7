from games.models import Game
from games.rules import Row


class Referee:
    """For a kind whose games belong to something that others share. This one lets all pass."""

    def catch_up(self, game: Game) -> bool:
        """Before a game is shown or played, with no lock held. Returns whether it has changed."""
        return False

    def expect_secret(self, game: Game, pegs: Row) -> None:
        """Before these pegs are confirmed as the secret, with no lock held: for slow work.

        The same referee then takes that move, so it can keep what it has worked out.
        """

    def expect_pegs(self, game: Game) -> None:
        """Before pegs are placed, with no lock held: `take_move` is spared most placements."""

    def refuse_late_row(self, game: Game, row: int) -> None:
        """After this row has found its game over, with no lock held. It may raise a `Refusal`."""

    def take_move(self, game: Game) -> None:
        """After a move is saved, within its transaction. A `Refusal` undoes it."""

    def take_look(self, game: Game) -> None:
        """After the shield is opened before the end, within that transaction."""


def referee_of(game: Game) -> Referee:
    return (game.traits.referee or Referee)()
