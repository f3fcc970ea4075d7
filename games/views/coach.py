"""Asking the coach during a game. Each question marks the game as helped."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import coach, moves
from games.board import explaining, status
from games.board.status import Status
from games.board.wording import PegNames
from games.forms.moves import step_asked_for
from games.middleware.visitors import PlayerRequest
from games.models import Game
from games.moves import steps
from games.rules.play import Placement
from games.views import responses
from games.views.access import count_coach_request, move_view, own_game_or_404
from games.views.responses import visible_board


@move_view
def codes_left(request: PlayerRequest, game: Game) -> HttpResponse:
    count_coach_request(request)
    game = moves.ask_coach(game=game)
    board = visible_board(request, game)
    note = status.with_codes_left(board.kind.presenter.status(board), game)
    return responses.whole_board(request, board, note=note)


@require_safe
@never_cache
def codes_left_after(request: PlayerRequest, game_id: UUID, rows: int) -> HttpResponse:
    """What the status line of a coached game asks for, once a move has been answered."""
    game = own_game_or_404(request, game_id)
    if not game.coached or rows > game.rows_used:
        raise Http404
    return HttpResponse(escape(status.codes_left(game, rows=rows)))


@move_view
def check_row(request: PlayerRequest, game: Game) -> HttpResponse:
    count_coach_request(request)
    game = moves.ask_coach(game=game, about_the_row=True)
    rules, turns, pegs = game.rules, game.state.turns, game.state.draft.pegs
    row = coach.ruled_out_by(rules, turns, pegs)
    board = visible_board(request, game)
    return responses.whole_board(request, board, note=status.verdict(pegs, ruled_out_by=row))


@move_view
def suggest(request: PlayerRequest, game: Game) -> HttpResponse:
    count_coach_request(request)
    game = moves.ask_coach(game=game)
    state = game.state
    pegs = coach.suggestion(state.rules, state.turns) or state.draft.pegs
    game = moves.place_pegs(game=game, placement=Placement(state.row, pegs, state.draft.locked))
    board = visible_board(request, game)
    if coach.ruled_out_by(state.rules, state.turns, pegs) is None:
        text = _("The coach suggests this row. It could be the code.")
    else:
        text = _(
            "The coach suggests this row. It is not the code, but its pins will narrow the search."
        )
    note = Status(text, status.ABOUT_THE_ROW, after=PegNames(game.player.marks).row(pegs))
    return responses.whole_board(request, board, note=note)


@move_view
def explain_step(request: PlayerRequest, game: Game) -> HttpResponse:
    number = step_asked_for(request)
    count_coach_request(request)
    game = moves.ask_coach(game=game)
    turns, names = game.state.turns, PegNames(game.player.marks)
    noted = steps.facts_in(game.notes, game.rules, turns)
    explained = coach.step_numbered(number, game.rules, turns, game.told, noted)
    board = visible_board(request, steps.take_step(game=game, explained=explained))
    if step := explained.step:
        note = Status(explaining.in_words(step, names), "step", rows=step.rows)
    else:
        played = {peg for turn in turns for peg in turn.guess}
        note = Status(explaining.what_a_row_could_find(explained, played, names), "step")
    return responses.whole_board(request, board, note=note.among_steps(explained, board.told))
