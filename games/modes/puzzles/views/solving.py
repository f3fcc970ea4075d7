"""A puzzle's board, and the moves on it."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from games import coach
from games.board import status, wording
from games.board.status import Status
from games.board.wording import PegNames
from games.forms.moves import PlacementForm, require_valid, step_asked_for
from games.forms.notes import NoteForm
from games.middleware.visitors import PlayerRequest
from games.models import Player
from games.modes.puzzles import moves, presenter
from games.modes.puzzles.models import Attempt
from games.modes.puzzles.views.counting import count_unless_just_made
from games.moves import steps
from games.rules import Code, MovedOn, Refusal, errors, puzzles
from games.rules.codes import as_code
from games.rules.state import SECRET_ROW
from games.views import responses
from games.views.access import NotFound, SignedOut, count_coach_request, count_new_game


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def show(request: PlayerRequest, level: int, rows: str) -> HttpResponse:
    attempt = Attempt.of(request.visitor.player, level=level, rows=_tidy(level, rows))
    if attempt.rows != rows:
        return redirect(attempt)
    if not attempt.is_stored:
        count_unless_just_made(request)
        _answer_to(attempt)
    note, told = responses.note_left(request), attempt.told
    if told.steps and not (note or attempt.ended_at):
        explained = coach.step_numbered(told.steps, attempt.rules, attempt.turns, told)
        note = presenter.step_status(explained, told, _names(request))
    return _render(request, attempt, "swap_board" if request.htmx else "page", note)


def puzzle_move(
    view: Callable[[PlayerRequest, Attempt], HttpResponse],
) -> Callable[..., HttpResponse]:
    """The id says whose move it is, so that switching players strands no tab."""

    @require_POST
    @wraps(view)
    def checked(request: PlayerRequest, level: int, rows: str, attempt_id: UUID) -> HttpResponse:
        attempt = _own_attempt(request, level, _tidy(level, rows), attempt_id)
        if not attempt.is_stored:
            _answer_to(attempt)
            count_new_game(request)
        try:
            return view(request, attempt)
        except ObjectDoesNotExist as error:  # The guest has just signed in, or been deleted.
            raise Http404 from error
        except Refusal as error:
            attempt = Attempt.of(request.visitor.reload(), level=level, rows=attempt.rows)
            part = "swap_board" if isinstance(error, MovedOn) else "swap_draft"
            return _answer(request, attempt, part, status.refusal(error))

    return checked


@puzzle_move
def place_pegs(request: PlayerRequest, attempt: Attempt) -> HttpResponse:
    form = PlacementForm(request.POST, attempt.rules)
    require_valid(form)
    if form.lacks_colour:
        note = Status(_("Tap a colour first, then a hole."), tone="refusal")
        return _answer(request, attempt, "swap_draft", note)
    attempt = moves.place_pegs(attempt=attempt, placement=form.placement())
    return _answer(request, attempt, "swap_draft")


@puzzle_move
def make_note(request: PlayerRequest, attempt: Attempt) -> HttpResponse:
    form = NoteForm(request.POST, attempt.rules, with_grid=True)
    require_valid(form)
    attempt = moves.make_note(attempt=attempt, note=form.note())
    return _answer(request, attempt, "swap_board" if attempt.ended_at else "swap_draft")


@puzzle_move
def check_code(request: PlayerRequest, attempt: Attempt) -> HttpResponse:
    form = PlacementForm(request.POST, attempt.rules)
    require_valid(form)
    code = as_code(form.placement().pegs, attempt.rules)
    attempt = moves.check_code(attempt=attempt, placement=form.placement(), code=code)
    if attempt.is_solved:
        return _answer(
            request, attempt, "swap_board", event="won" if attempt.is_clean else "solved"
        )
    return _answer(request, attempt, "swap_draft", presenter.wrong_code(attempt, code))


@puzzle_move
def explain_step(request: PlayerRequest, attempt: Attempt) -> HttpResponse:
    number = step_asked_for(request)
    count_coach_request(request)
    answer, rules, turns = _answer_to(attempt), attempt.rules, attempt.turns
    noted = steps.facts_in(attempt.notes, rules, turns)
    slips = [fact for fact in noted if not fact.is_true_of(answer)]
    explained = coach.step_numbered(number, rules, turns, attempt.told, {*noted} - {*slips})
    attempt = moves.take_step(attempt=attempt, explained=explained)
    note = presenter.step_status(explained, attempt.told, _names(request), slips=slips)
    return _answer(request, attempt, "swap_board", note)


@puzzle_move
def give_up(request: PlayerRequest, attempt: Attempt) -> HttpResponse:
    return _answer(
        request, moves.give_up(attempt=attempt, answer=_answer_to(attempt)), "swap_board"
    )


@puzzle_move
def start_again(request: PlayerRequest, attempt: Attempt) -> HttpResponse:
    if attempt.ended_at:
        count_new_game(request)
    return _answer(request, moves.start_again(attempt=attempt), "swap_board")


def _tidy(level: int, rows: str) -> str:
    try:
        return puzzles.write_rows(puzzles.read_rows(rows.strip(), puzzles.rules_of(level)))
    except errors.NoSuchPuzzle as error:
        raise NotFound(wording.reason(error)) from error


def _answer_to(attempt: Attempt) -> Code:
    answer = coach.answer_to(attempt.rules, attempt.history)
    if answer is None:
        raise NotFound(wording.reason(errors.NotAPuzzle()))
    return answer


def _own_attempt(request: PlayerRequest, level: int, rows: str, attempt_id: UUID) -> Attempt:
    visitor = request.visitor
    for player in (visitor.player, *visitor.guests):
        attempt = Attempt.of(player, level=level, rows=rows)
        if attempt.pk != attempt_id:  # It may be an earlier try, in a tab that was left open.
            tries = Attempt.objects.of(player).filter(level=level, rows=rows)
            attempt = tries.filter(pk=attempt_id).first() or attempt
        if attempt.pk == attempt_id:
            visitor.player = player
            return attempt
    is_an_accounts = Attempt.objects.filter(pk=attempt_id, player__token_hash=None).exists()
    if visitor.player.user_id is None and is_an_accounts:
        raise SignedOut(_("You were signed out."))
    as_a_guest = Attempt.new(Player(token_hash=visitor.token_hash), level=level, rows=rows)
    if visitor.player.user_id and as_a_guest.pk == attempt_id and not is_an_accounts:
        return Attempt.of(visitor.player, level=level, rows=rows)  # It was open at the sign-in.
    raise NotFound(_("That move was for another player’s puzzle. This is yours."))


def _names(request: PlayerRequest) -> PegNames:
    return PegNames(request.visitor.player.marks)


def _answer(
    request: PlayerRequest, attempt: Attempt, part: str, note: Status | None = None, event: str = ""
) -> HttpResponse:
    if request.htmx:
        is_the_one_shown = str(attempt.pk) in request.path
        return _render(request, attempt, part if is_the_one_shown else "swap_board", note, event)
    if note:
        messages.info(request, note.text, extra_tags=note.tags)
    return redirect(attempt)


def _render(
    request: PlayerRequest, attempt: Attempt, part: str, note: Status | None, event: str = ""
) -> HttpResponse:
    board = presenter.board_of(attempt, _names(request))
    title = None
    if part != "swap_draft":
        note, title = note or presenter.usual_status(board), presenter.title_of(attempt)
    is_swap = part != "page"
    context = {"board": board, "title": title, "status": note, "event": event, "swap": is_swap}
    page = "games/modes/puzzles/page.html"
    response = render(request, page if part == "page" else f"{page}#{part}", context)
    response[responses.STORED_HEADER] = f"{board.id} {board.phase} {SECRET_ROW}"
    return response
