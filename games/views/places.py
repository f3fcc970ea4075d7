"""Three of the four places. The fourth, You, belongs to `records`."""

from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import registry
from games.board.board import Board, read_only_board
from games.board.wording import PegNames
from games.middleware.visitors import PlayerRequest
from games.models import Game, Player


class ShownOffer(NamedTuple):
    section: str
    tiles: str
    next_step: str
    details: object


@require_safe
@never_cache
def play(request: PlayerRequest) -> HttpResponse:
    player = request.visitor.player
    current = player.current_game()
    context = {
        "game": current,
        "is_under_way": current.is_started or current.has_next_game,
        "picture": _picture_of(read_only_board(current, PegNames(player.marks))),
        "unfinished": Game.objects.of(player).waiting().for_a_list(),
        **_offers("play", player),
    }
    return render(request, "games/places/play.html", context)


@require_safe
@never_cache
def together(request: PlayerRequest) -> HttpResponse:
    return render(
        request, "games/places/together.html", _offers("together", request.visitor.player)
    )


@require_safe
@never_cache
def learn(request: PlayerRequest) -> HttpResponse:
    return render(request, "games/places/learn.html", _offers("learn", request.visitor.player))


def _offers(place: str, player: Player) -> dict[str, object]:
    offers = []
    for mode in registry.modes:
        if (offer := mode.offer) and offer.place == place:
            details = mode.offer_to(player)
            offers.append(ShownOffer(offer.section, offer.tiles, mode.next_step(details), details))
    return {"offers": offers, "lead": next((one for one in offers if one.next_step), None)}


def _picture_of(board: Board) -> str:
    """The shield over the last two rows, as `as_picture` takes it."""
    pegs, played = board.rules.pegs, board.rows[: board.rows_used][-2:]
    rows = [f"({''.join(row.pins)}) {row.pegs}" for row in reversed(played)]
    return " / ".join(["#" * pegs, *["." * pegs] * (2 - len(rows)), *rows])
