"""How a move is answered: htmx gets the parts that changed, a plain form gets a redirect."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from games import status, wording
from games.board import Board, board_of, hand_of
from games.models import Game
from games.rules import MovedOn, Refusal
from games.rules.codes import DIGITS
from games.rules.state import Outcome, Phase
from games.status import Status
from games.visitors import PlayerRequest
from games.wording import PegNames

# Without JavaScript, this cookie carries the chosen colour across the redirect.
CHOSEN_COOKIE = "mastermind_chosen"
COLOURS = set(DIGITS + "-")
# A template takes many times longer to find that a name is missing than to read it.
_UNSET = {
    "swap": False,
    "still": False,
    "event": "",
    "marker": None,
    "asking": None,
    "chosen": None,
}


def visible_board(request: PlayerRequest, game: Game) -> Board:
    return board_of(game, PegNames(request.visitor.player.marks))


def present(request: PlayerRequest, game: Game) -> HttpResponse:
    board = visible_board(request, game)
    if request.htmx and not request.htmx.history_restore_request:
        return whole_board(request, board)
    return page(request, board)


def page(request: PlayerRequest, board: Board) -> HttpResponse:
    notes = [
        Status(str(note), tone=note.extra_tags or "") for note in messages.get_messages(request)
    ]
    context = {
        **_whole(board, notes[-1] if notes else None),
        "on_the_board": True,
        "asking": request.GET.get("ask"),
        "chosen": chosen if (chosen := request.COOKIES.get(CHOSEN_COOKIE)) in COLOURS else None,
        "words": wording.for_scripts,
    }
    response = render(request, "games/board.html", context)
    if CHOSEN_COOKIE in request.COOKIES:
        response.delete_cookie(CHOSEN_COOKIE)
    return response


def whole_board(
    request: PlayerRequest, board: Board, *, note: Status | None = None, event: str = ""
) -> HttpResponse:
    """`event` names what has just happened, for the sound and the animation that go with it."""
    if not request.htmx:
        return _back_to_board(request, board.hand.address, note)
    return render(request, "games/swaps/board.html", {**_whole(board, note), "event": event})


def placed(request: PlayerRequest, game: Game, *, note: Status | None = None) -> HttpResponse:
    if not request.htmx:
        return _back_to_board(request, game.get_absolute_url(), note)
    return render(
        request, "games/swaps/hand.html", {**_UNSET, "hand": hand_of(game), "status": note}
    )


def confirmed(request: PlayerRequest, game: Game) -> HttpResponse:
    board = visible_board(request, game)
    if board.phase is not Phase.GUESSING or not request.htmx:
        return whole_board(request, board, event=row_event(board))
    context = {**_whole(board), "row": board.rows[board.rows_used - 1], "event": "scored"}
    return render(request, "games/swaps/row.html", context)


def refused(request: PlayerRequest, game: Game, error: Refusal) -> HttpResponse:
    player = request.visitor.reload()
    shown = get_object_or_404(Game, pk=game.pk) if game.is_apart else player.game_in_hand()
    board = visible_board(request, shown)
    note = status.refusal(error)
    if shown != game or isinstance(error, MovedOn):
        return whole_board(request, board, note=note)
    if board.phase is Phase.GUESSING and board.rows_used:
        untouched = request.POST.get("pegs") == board.hand.pinned
        note = status.refusal_after_hint(error, board) if untouched else note
    return placed(request, shown, note=note)


def row_event(board: Board) -> str:
    if board.outcome is None:
        return "scored" if board.phase is Phase.GUESSING else ""
    if board.outcome is not Outcome.WON:
        return "lost"
    return "solved" if board.helped or board.computer_guesses else "won"


def _whole(board: Board, note: Status | None = None) -> dict[str, object]:
    return {
        **_UNSET,
        "board": board,
        "hand": board.hand,
        "status": note or status.of(board),
    }


def _back_to_board(request: PlayerRequest, address: str, note: Status | None) -> HttpResponse:
    if note:
        messages.info(request, note.text, extra_tags=note.tone)
    response = redirect(address)
    colour = request.POST.get("colour", "")
    if colour in COLOURS:
        response.set_cookie(
            CHOSEN_COOKIE, colour, secure=request.is_secure(), httponly=True, samesite="Lax"
        )
    return response
