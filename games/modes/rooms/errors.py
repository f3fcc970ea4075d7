"""Everything that a room can say no to."""

from games.rules.errors import IllegalMove, MovedOn, Refusal, gettext_noop


class RoomClosed(Refusal):
    template = gettext_noop(
        "For now, this room admits only those who have a seat. Ask its host to open it again."
    )


class RoomLocked(Refusal):
    template = gettext_noop("This room is locked. Ask its host to unlock it.")


class RoomFull(Refusal):
    template = gettext_noop("This room is full: it has %(most)d seats.")


class TooManySeatsKept(Refusal):
    template = gettext_noop(
        "This room keeps the results of %(most)d seats, and can take no more. Open another room."
    )


class TooManyRooms(Refusal):
    template = gettext_noop(
        "You are the host of %(most)d rooms, which is the limit. Delete one of them first."
    )


class HostHasTooManyRooms(Refusal):
    template = gettext_noop("Nobody can be the host of more than %(most)d rooms.")


class TooManyClaims(Refusal):
    template = gettext_noop("%(most)d people are waiting for the host already. Try again soon.")


class SeatNotFree(Refusal):
    template = gettext_noop("That seat is not free.")


class HasASeat(Refusal):
    template = gettext_noop("You have a seat in this room already.")


class SeatsWaitForTheRound(Refusal):
    template = gettext_noop("A seat can be taken back when this round is over.")


class ClaimIsGone(Refusal):
    template = gettext_noop("They are no longer waiting for that seat.")


class Removed(Refusal):
    template = gettext_noop("The host has removed you from this room, and can let you back in.")


class NotSeated(Refusal):
    template = gettext_noop("Join the room first.")


class NameInUse(Refusal):
    template = gettext_noop("Someone in this room has that name. Choose another.")


class NameNotMadeUp(Refusal):
    template = gettext_noop("This room allows only made-up names, such as the one it offers you.")


class NamedByHost(Refusal):
    template = gettext_noop("The host chose this name, and only the host can change it.")


class NotTheHost(Refusal):
    template = gettext_noop("Only the host can do that.")


class NoSuchSeat(Refusal):
    template = gettext_noop("That player is not in this room.")


class HostCannotBeRemoved(Refusal):
    template = gettext_noop("You are the host. To go, leave the room.")


class CodemakerIsHere(Refusal):
    template = gettext_noop("The codemaker is here. Wait for their code.")


class TooFewPeople(Refusal):
    template = gettext_noop("This way to play needs at least two people. Invite someone, or race.")


class TooManyPeople(Refusal):
    template = gettext_noop("At most %(most)d people can take turns. Choose another way to play.")


class RoundIsOn(Refusal):
    template = gettext_noop("A round is being played. Wait for it to end, or end it.")


class NotStartedYet(IllegalMove):
    template = gettext_noop("Wait for the countdown to end.")


class TimeIsUp(MovedOn):
    template = gettext_noop("Too late. The time was up, so that row does not count.")


class RoundWasOver(MovedOn):
    template = gettext_noop("Your last row came too late, and does not count.")


class NotYourTurn(MovedOn):
    template = gettext_noop("It is not your turn to choose. You can propose this row.")


class TeamPlaysOn(IllegalMove):
    template = gettext_noop("Nobody gives up alone. The host can end the round.")


class NoBoardToShow(Refusal):
    template = gettext_noop("A board can be shown once its round is over, until the next begins.")


class EmojiAreOff(Refusal):
    template = gettext_noop("The host has turned emoji off.")


class NotFinishedYet(Refusal):
    template = gettext_noop("You can send an emoji when you have finished a round.")
