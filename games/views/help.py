"""The help page. Its worked example is scored by the real rules, so it cannot go wrong."""

from typing import TYPE_CHECKING

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.board import wording
from games.board.wording import PegNames
from games.middleware.visitors import PlayerRequest
from games.rules import Code, score, write_row
from games.views.access import board_to_return_to

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

SECRET = (1, 2, 1, 4)
EXAMPLE = (2, 3, 3, 4)
GUESSES: "dict[Code, StrOrPromise]" = {
    (3, 3, 5, 6): _("None of these colours is in the code, so there are no pins."),
    EXAMPLE: _("Yellow is in the right hole: a black pin. Blue belongs elsewhere: a white pin."),
    (2, 2, 2, 2): _("The code has one blue, so only one of the four earns a pin."),
    (1, 1, 3, 1): _(
        "The code has two reds, so two of these three earn a pin. One is in the right hole."
    ),
    SECRET: _("All black: that is the code!"),
}
# Each is a partial of templates/games/help.html.
TOPICS = {
    "gestures": _("Tapping and dragging"),
    "notes": _("Notes"),
    "keys": _("Keys"),
    "rules": _("Rules you can choose"),
    "coach": _("When you are stuck"),
    "records": _("Records"),
    "others": _("Playing with others"),
}


@require_safe
def show_help(request: PlayerRequest) -> HttpResponse:
    names = PegNames(request.visitor.player.marks)
    came_from = request.headers.get("Referer", "").removeprefix(
        request.build_absolute_uri("/")[:-1]
    )
    context = {
        "back": board_to_return_to(came_from),
        "example": [example_row(guess, names) for guess in GUESSES],
        "topics": TOPICS,
    }
    return render(request, "games/help.html", context)


def example_row(guess: Code, names: PegNames) -> dict[str, object]:
    earned = score(SECRET, guess)
    return {
        "secret": write_row(SECRET),
        "secret_label": names.row(SECRET),
        "pegs": write_row(guess),
        "label": f"{names.row(guess)}. {wording.hint(earned)}",
        "pins": earned.pins(holes=len(guess)),
        "why": GUESSES[guess],
    }
