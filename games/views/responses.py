"""How a move is answered: htmx gets the parts that changed, a plain form gets a redirect."""

from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from games.board import status
from games.board.board import Board, StoredDraft, board_of, draft_of
from games.board.status import Status
from games.middleware.visitors import PlayerRequest
from games.models import Game
from games.rules import MovedOn, Refusal
from games.rules.codes import DIGITS
from games.rules.play import Placement
from games.rules.state import Outcome, Phase

# Without JavaScript, this cookie carries the chosen colour across the redirect.
CHOSEN_COOKIE = "mastermind_chosen"
# Tells the page's scripts that a request was taken, and where the game then stood.
STORED_HEADER = "Mastermind-Stored"
COLOURS = set(DIGITS + "-")
# A template takes many times longer to find that a name is missing than to read it.
_UNSET = {
    "swap": False,
    "read_only": False,
    "event": "",
    "marker": None,
    "asking": None,
    "chosen": None,
}


def visible_board(request: PlayerRequest, game: Game) -> Board:
    return board_of(game, game.kind.presenter.peg_names(game, request.visitor.player.marks))


def note_left(request: PlayerRequest) -> Status | None:
    """By a move that was answered with a redirect."""
    # A HEAD only asks where the game stands, and would use the messages up unseen.
    left = [] if request.method == "HEAD" else list(messages.get_messages(request))
    return Status.from_message(left[-1]) if left else None


def present(request: PlayerRequest, game: Game) -> HttpResponse:
    board, note = visible_board(request, game), note_left(request)
    if request.htmx and not request.htmx.history_restore_request:
        return whole_board(request, board, note=note)
    if board.counts_codes and not note:
        note = status.with_codes_left(board.kind.presenter.status(board), game)
    return page(request, board, note)


def page(request: PlayerRequest, board: Board, note: Status | None) -> HttpResponse:
    player, asking = request.visitor.player, request.GET.get("ask")
    if asking == "same-guess" and not board.same_as_draft:  # Back, after the row has changed.
        asking = None
    context = {
        **_whole(board, note),
        "set_aside": None if board.kind.has_own_board else player.games_set_aside().first(),
        "asking": asking,
        "chosen": chosen_colour(request),
    }
    return without_chosen_colour(request, render(request, board.templates_for("page"), context))


def chosen_colour(request: PlayerRequest) -> str | None:
    return chosen if (chosen := request.COOKIES.get(CHOSEN_COOKIE)) in COLOURS else None


def without_chosen_colour(request: PlayerRequest, response: HttpResponse) -> HttpResponse:
    if CHOSEN_COOKIE in request.COOKIES:
        response.delete_cookie(CHOSEN_COOKIE)
    return response


def whole_board(
    request: PlayerRequest, board: Board, *, note: Status | None = None, event: str = ""
) -> HttpResponse:
    """`event` names what has just happened, for the sound and the animation that go with it."""
    if not request.htmx:
        return back_to_board(request, board.draft.address, note, request.POST)
    return _swap(request, "board", board.draft, {**_whole(board, note), "event": event})


def placed(request: PlayerRequest, game: Game, *, note: Status | None = None) -> HttpResponse:
    if not request.htmx:
        return back_to_board(request, game.get_absolute_url(), note, request.POST)
    draft = draft_of(game)
    return _swap(request, "draft", draft, {**_UNSET, "draft": draft, "status": note})


def stored_as_sent(game: Game, placement: Placement) -> HttpResponse:
    """The page has painted the peg, and there is nothing to tell it but that."""
    stored = _where(game.pk, Phase.GUESSING, placement.row)
    return HttpResponse(status=HTTPStatus.NO_CONTENT, headers={STORED_HEADER: stored})


def confirmed(request: PlayerRequest, game: Game) -> HttpResponse:
    board = visible_board(request, game)
    if board.phase is not Phase.GUESSING or game.kind.shares_its_rows or not request.htmx:
        return whole_board(request, board, event=row_event(board))
    context = {**_whole(board), "row": board.rows[board.rows_used - 1], "event": "scored"}
    return _swap(request, "row", board.draft, context)


def refused(request: PlayerRequest, game: Game, error: Refusal) -> HttpResponse:
    player = request.visitor.reload()
    has_own_board = game.kind.has_own_board
    shown = get_object_or_404(Game, pk=game.pk) if has_own_board else player.current_game()
    board = visible_board(request, shown)
    note = board.kind.presenter.refusal(board, error)
    if shown != game or isinstance(error, MovedOn):
        return whole_board(request, board, note=note)
    if board.phase is Phase.GUESSING and board.rows_used:
        untouched = request.POST.get("pegs") == board.draft.locked
        note = status.refusal_after_hint(error, board) if untouched else note
    return placed(request, shown, note=note)


def row_event(board: Board) -> str:
    if board.outcome is None:
        return "scored" if board.phase is Phase.GUESSING else ""
    if board.outcome is not Outcome.WON:
        return "lost"
    return "solved" if board.guesser_had_help or not board.kind.player_guesses else "won"


def _swap(
    request: PlayerRequest, part: str, draft: StoredDraft, context: dict[str, object]
) -> HttpResponse:
    response = render(request, f"games/board/swaps.html#{part}", context)
    response[STORED_HEADER] = _where(draft.game_id, draft.phase, draft.row)
    return response


def _where(game_id: UUID, phase: Phase, row: int) -> str:
    return f"{game_id} {phase} {row}"


def _whole(board: Board, note: Status | None = None) -> dict[str, object]:
    return {
        **_UNSET,
        "board": board,
        "draft": board.draft,
        "status": note or board.kind.presenter.status(board),
    }


def back_to_board(
    request: PlayerRequest, address: str, note: Status | None, sent: QueryDict
) -> HttpResponse:
    if note:
        messages.info(request, note.text, extra_tags=note.tags)
    response = redirect(address)
    colour = sent.get("colour", "")
    if colour in COLOURS:
        response.set_cookie(
            CHOSEN_COOKIE, colour, secure=request.is_secure(), httponly=True, samesite="Lax"
        )
    return response
