"""All that the JavaScript ever says. It holds no text of its own."""

from django.conf import settings
from django.shortcuts import resolve_url
from django.utils.translation import gettext as _

from games.board import wording
from games.rules import Pin
from games.rules.state import SECRET_ROW


def words_for_scripts() -> dict[str, object]:
    return {
        "hole": wording.hole_label(row=1),
        "secretHole": wording.hole_label(SECRET_ROW),
        "blackPin": wording.pin_label(Pin.BLACK),
        "whitePin": wording.pin_label(Pin.WHITE),
        "pinsPlaced": _("Placed: %(black)s black, %(white)s white"),
        **{f"inHole{pin}": wording.pin_in_hole(pin, "%(hole)s") for pin in Pin},
        "trayFull": _("Every hole has a pin. Tap one to take it out."),
        "empty": _("empty"),
        "locked": _("%(peg)s is locked in hole %(hole)s"),
        "unlocked": _("%(peg)s is no longer locked in hole %(hole)s"),
        "chooseFirst": _("Tap a colour first, then a hole."),
        "rowFull": _("The row is full. Confirm it, or take a peg out."),
        "playedBefore": wording.played_before("%(row)s"),
        "waitingRow": wording.waiting_row_label("%(row)s", "%(pegs)s"),
        "notInPalette": _("That colour is not in this game."),
        "notSaved": _("Not saved yet. Still trying…"),
        "notReached": _("The site cannot be reached just now. Your move is kept."),
        "moveDropped": _("Your last move could not be saved. This is the board as it was."),
        "secretHidden": _("Secret code: hidden"),
        "signIn": _("Sign in"),
        "signInAddress": resolve_url(settings.LOGIN_URL),
        "waitingFor": _waiting_for(),
        **_notes(),
        "tip-drag": _("Tip: drag a peg to another hole to swap them, or off the row to remove it."),
        "tip-copy": _("Tip: tap the number of a row to copy all of it."),
        "tip-lock": _("Tip: sure of a peg? Hold it down to lock it there for the next rows."),
    }


def _notes() -> dict[str, str]:
    return {
        "notesOn": _("Notes: tap a colour, or a peg that you have played, to mark it."),
        "notesAreOn": _("Taps make notes now. Tap Notes to place pegs again."),
        "playedPeg": _("Row %(row)s, peg %(hole)s: %(peg)s"),
        "note-": _("no mark"),
        "note-out": _("not in the code"),
        "note-in": _("in the code"),
        "note-right": _("right here"),
        "note-wrong": _("wrong here"),
    }


def _waiting_for() -> dict[str, str]:
    """By the name of a move or, for a confirm, the phase that it ends."""
    others = ["ready", "next", "resume", "take-back", "change-code", "concede"]
    coach = ["codes-left", "check-row", "suggest", "explain-step"]
    return {
        "placing": _("Waiting to save the code…"),
        "guessing": _("Waiting to confirm the row…"),
        "scoring": _("Waiting to confirm the hint…"),
        "give-up": _("Waiting to give up…"),
        "open-shield": _("Waiting to open the shield…"),
        "close-shield": _("The shield is closed."),
        "delete-record": _("Waiting to delete the record…"),
        "solving": _("Waiting to check the code…"),
        **dict.fromkeys(coach, _("Waiting for the coach…")),
        **dict.fromkeys(others, _("Waiting for the board…")),
    }
