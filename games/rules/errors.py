"""Everything the rules can say no to, each with the sentence that tells a player why."""

from typing import ClassVar


def gettext_noop(text: str) -> str:
    """Mark a sentence for `makemessages`. The site translates it when it is shown."""
    return text


class RulesError(ValueError):
    template: ClassVar[str]

    def __init__(self, **details: int) -> None:
        super().__init__()
        self.details = details

    def __str__(self) -> str:
        return self.template % self.details


class InvalidRules(RulesError):
    """No game can be played under these rules."""


class PegsOutOfRange(InvalidRules):
    template = gettext_noop("A code has %(least)d to %(most)d pegs.")


class ColoursOutOfRange(InvalidRules):
    template = gettext_noop("A palette has %(least)d to %(most)d colours.")


class RowsOutOfRange(InvalidRules):
    template = gettext_noop("A board has %(least)d to %(most)d rows.")


class TooFewColours(InvalidRules):
    template = gettext_noop("Without repeats, %(pegs)d pegs need at least %(pegs)d colours.")


class Malformed(RulesError):
    """Input that no board could have produced."""


class WrongLength(Malformed):
    template = gettext_noop("A row on this board has %(pegs)d holes, not %(given)d.")


class NotInPalette(Malformed):
    template = gettext_noop("The colour in hole %(hole)d is not in this game’s palette.")


class NotAPin(Malformed):
    template = gettext_noop("A pin is black or white.")


class NoCodeFits(RulesError):
    template = gettext_noop("No code fits the answers: none is left after row %(row)d.")


class NoSuchPuzzle(RulesError):
    """No puzzle can be made of what was asked for."""


class NoSuchLevel(NoSuchPuzzle):
    template = gettext_noop("There is no such level. Puzzles have levels %(least)d to %(most)d.")


class NoSuchSeed(NoSuchPuzzle):
    template = gettext_noop("A puzzle’s seed is a whole number from 0 to %(most)d.")


class NotAPuzzle(NoSuchPuzzle):
    template = gettext_noop("This link holds no whole puzzle. Ask for it again, or start another.")


class Refusal(RulesError):
    """A well-formed move that cannot be made. The game stays as it was."""


class IllegalMove(Refusal):
    """The player sees the present board, and the rules forbid the move."""


class HoleOpen(IllegalMove):
    template = gettext_noop("Hole %(hole)d still needs a peg.")


class RowUntouched(IllegalMove):
    template = gettext_noop("Place a peg in row %(row)d first.")


class ContradictsRow(IllegalMove):
    template = gettext_noop("Strict rules: this guess does not fit the pins of row %(row)d.")


class PlayedBefore(IllegalMove):
    template = gettext_noop("This is the same as row %(row)s. It would get the same pins.")


class ShieldStaysShut(IllegalMove):
    template = gettext_noop("Others play this code too, so the shield stays shut to the end.")


class NoCoach(IllegalMove):
    template = gettext_noop("The coach cannot be asked in this game.")


class SecretUntouched(IllegalMove):
    template = gettext_noop("Place the code in the top row first.")


class SecretRepeats(IllegalMove):
    template = gettext_noop(
        "Holes %(first)d and %(second)d are alike, and this code may not repeat a colour."
    )


class TooManyPins(IllegalMove):
    template = gettext_noop("There is room for only %(holes)d pins.")


class WrongPins(IllegalMove):
    template = gettext_noop("Those pins are not right. Count again, or have it scored for you.")


class PinsDoNotFit(IllegalMove):
    template = gettext_noop("With your code, row %(row)d earns %(black)d black, %(white)d white.")


class PinsMisplaced(IllegalMove):
    template = gettext_noop(
        "Look at your code again: the peg in hole %(hole)d earns another answer."
    )


class MovedOn(Refusal):
    """The move was made on a board that is out of date."""


class RowLocked(MovedOn):
    template = gettext_noop("Row %(row)d is already confirmed.")


class RowNotReached(MovedOn):
    template = gettext_noop("Rows are played in order: row %(row)d is next.")


class GameOver(MovedOn):
    template = gettext_noop("That game is already over.")


class SecretAwaited(MovedOn):
    template = gettext_noop("The secret has to be placed and handed over first.")


class SecretPlaced(MovedOn):
    template = gettext_noop("The secret is already placed.")


class HintAwaited(MovedOn):
    template = gettext_noop("Row %(row)d has to be scored first.")


class NoHintAwaited(MovedOn):
    template = gettext_noop("Row %(row)d is not waiting for a hint.")


class ComputersTurn(MovedOn):
    template = gettext_noop("In this game the computer guesses, and you answer.")


class CodebreakersTurn(MovedOn):
    template = gettext_noop("It is the codebreaker’s turn now, so the shield stays shut.")


class NothingToTakeBack(MovedOn):
    template = gettext_noop("Only the last answer can be taken back.")
