"""The help page. Its worked example is scored by the real rules, so it cannot go wrong."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.board import wording
from games.middleware.visitors import PlayerRequest
from games.rules import Code, score, write_row
from games.views.access import board_to_return_to

SECRET = (1, 2, 1, 4)
GUESSES = {
    (3, 3, 5, 6): _("None of these colours is in the secret, so there are no pins."),
    (2, 3, 3, 4): _("Yellow is in its hole: black. Blue belongs in another hole: white."),
    (2, 2, 2, 2): _(
        "The secret has one blue, so only one of the four earns a pin. A match in the right "
        "hole comes first."
    ),
    (1, 1, 3, 1): _(
        "The secret has two reds, so two of these three earn a pin: one in its hole, one not."
    ),
    SECRET: _("All black: the code is broken."),
}


@require_safe
def show_help(request: PlayerRequest) -> HttpResponse:
    names = wording.PegNames(request.visitor.player.marks)
    came_from = request.headers.get("Referer", "").removeprefix(
        request.build_absolute_uri("/")[:-1]
    )
    context = {
        "back": board_to_return_to(came_from),
        "secret": {"pegs": write_row(SECRET), "label": names.row(SECRET)},
        "example": [
            {"pegs": write_row(guess), "label": names.row(guess), "why": why, **_hint(guess)}
            for guess, why in GUESSES.items()
        ],
    }
    return render(request, "games/help.html", context)


def _hint(guess: Code) -> dict[str, object]:
    earned = score(SECRET, guess)
    return {"hint": wording.hint(earned), "pins": earned.pins(holes=len(guess))}
