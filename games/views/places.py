"""Three of the four places. The fourth, You, belongs to `records`."""

from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import registry
from games.board.board import read_only_board
from games.board.wording import PegNames
from games.middleware.visitors import PlayerRequest
from games.models import Game, Player
from games.views.help import TOPICS


class ShownOffer(NamedTuple):
    template: str
    details: object


@require_safe
@never_cache
def play(request: PlayerRequest) -> HttpResponse:
    player = request.visitor.player
    current = player.current_game()
    context = {
        "game": current,
        "last_row": read_only_board(current, PegNames(player.marks)).last_row,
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
    player = request.visitor.player
    played = Game.objects.of(player).in_history().with_a_row_played()
    last = played.of_kinds(lambda kind: kind.player_guesses).first()
    context = {
        "last_game": last if last and last.can_be_reviewed else None,
        "topics": TOPICS,
        **_offers("learn", player),
    }
    return render(request, "games/places/learn.html", context)


def _offers(place: str, player: Player) -> dict[str, object]:
    return {
        f"{look}s": [
            ShownOffer(mode.offer.template, mode.offer_to(player))
            for mode in registry.modes
            if mode.offer and (mode.offer.place, mode.offer.look) == (place, look)
        ]
        for look in ("section", "link")
    }
