"""The analysis board. It stores nothing: each view reads a position from its address."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from games import coach
from games.board import explaining, findings
from games.board.analysis import board_of, what_to_do
from games.board.status import Status, refusal
from games.board.wording import PegNames
from games.forms import typed_rows
from games.forms.analysis import (
    AnalysisRulesForm,
    DraftForm,
    PasteForm,
    PositionForm,
    address_of,
    position_of,
)
from games.middleware.visitors import PlayerRequest
from games.rules import Refusal
from games.rules.analysis import Analysis
from games.rules.codes import DIGITS, LETTERS
from games.rules.steps import Explained
from games.views import responses
from games.views.access import count_coach_request


def reads_the_address(
    view: Callable[[PlayerRequest, DraftForm], HttpResponse],
) -> Callable[[PlayerRequest], HttpResponse]:
    @require_safe
    @never_cache
    @vary_on_headers("HX-Request")
    @wraps(view)
    def reading(request: PlayerRequest) -> HttpResponse:
        position = PositionForm(request.GET)
        if not position.is_valid():
            return _unreadable(request, position)
        draft = DraftForm(request.GET, position.analysis())
        if not draft.is_valid():
            position.add_error(None, _("The rows are whole, but the rest of this address is not."))
            return _unreadable(request, position)
        return view(request, draft)

    return reading


@reads_the_address
def show(request: PlayerRequest, draft: DraftForm) -> HttpResponse:
    note = responses.note_left(request)
    return _board(request, draft.analysis(), note=note, step=draft.cleaned_data["step"])


@reads_the_address
def place(request: PlayerRequest, draft: DraftForm) -> HttpResponse:
    note = Status(draft.refusal, "refusal") if draft.refusal else None
    return responses.back_to_board(request, address_of(draft.analysis()), note, request.GET)


@reads_the_address
def confirm(request: PlayerRequest, draft: DraftForm) -> HttpResponse:
    analysis, note = draft.analysis(), None
    try:
        analysis = analysis.confirmed()
    except Refusal as error:
        note = refusal(error)
    if request.htmx:
        return _board(request, analysis, note=note)
    return responses.back_to_board(request, address_of(analysis), note, request.GET)


@require_POST
def paste(request: PlayerRequest) -> HttpResponse:
    """A POST, because what is pasted may be too long for an address."""
    form = PasteForm(request.POST)
    if not form.is_valid():
        return _unreadable(request, form)
    messages.info(request, form.reading.note, extra_tags="reading")
    return redirect(address_of(form.analysis()))


@require_safe
@never_cache
def choose_rules(request: PlayerRequest) -> HttpResponse:
    if "type" in request.GET:
        form = AnalysisRulesForm(request.GET)
        if form.is_valid():
            return redirect(address_of(form.analysis()))
    elif (position := PositionForm(request.GET)).is_valid():
        form = AnalysisRulesForm(initial=AnalysisRulesForm.choices_in(position.analysis()))
    else:
        return _unreadable(request, position)
    return render(request, "games/analysis/rules.html", {"form": form})


@require_safe
@cache_control(max_age=24 * 60 * 60)
def symbols_style(request: HttpRequest) -> HttpResponse:
    """Writes a position's symbols on its pegs, since no inline style is allowed."""
    form = PositionForm(request.GET)
    if not form.is_valid():
        raise Http404
    symbols = form.analysis().symbols
    context = {
        "pegs": [(sign, f"{ord(symbol):x}") for sign, symbol in zip(DIGITS, symbols, strict=False)],
        # A green peg with a B on it would mislead.
        "may_name_colours": not (symbols.isdigit() or LETTERS.startswith(symbols)),
    }
    return render(request, "games/analysis/symbols.css", context, content_type="text/css")


def _unreadable(request: PlayerRequest, form: PositionForm) -> HttpResponse:
    return render(request, "games/analysis/unreadable.html", {"form": form}, status=400)


def _board(
    request: PlayerRequest, analysis: Analysis, *, note: Status | None, step: int | None = None
) -> HttpResponse:
    count_coach_request(request)
    rules, turns = analysis.rules, analysis.turns
    names = PegNames(request.visitor.player.marks, symbols=analysis.symbols)
    board, found = board_of(analysis, names), coach.findings(rules, turns)
    heading, position = findings.how_many_fit(found.codes_left), analysis.with_turns(turns)
    explained = coach.step_from_the_start(step, rules, turns) if step and found.codes_left else None
    lit = explained.step.rows if explained and explained.step else found.contradiction
    context: dict[str, Any] = {
        "changes_a_row": analysis.changes_a_row,
        "swap": bool(request.htmx),
        "board": board,
        "draft": board.draft,
        "rows": [(row, row.number in lit, _to_change(analysis, row.number)) for row in board.rows],
        "chosen": responses.chosen_colour(request),
        "status": note or Status(what_to_do(analysis), before=f"{heading}."),
        "heading": heading,
        "position": position_of(analysis),
        "symbols": typed_rows.symbols_in_words(analysis.symbols, rules.colours),
        "addresses": _addresses(analysis, position),
        "paste_form": PasteForm(initial=PasteForm.choices_in(analysis)),
        "asking": request.GET.get("ask"),
    }
    if not found.codes_left:
        context["contradiction"] = findings.contradiction_in_words(found.contradiction)
        if note is None:
            context["status"] = context["status"]._replace(after=context["contradiction"])
    elif explained:
        context["step"] = _step(analysis, explained, names)
        context["status"] = note or Status("", after=context["step"]["text"])
    else:
        context["found"] = findings.shown_findings(found, rules, names)
    if note and note.tone == "reading":
        context["other_symbols"] = _other_symbols(analysis)
    template = "games/analysis/page.html"
    return responses.without_chosen_colour(
        request, render(request, f"{template}#swaps" if request.htmx else template, context)
    )


def _to_change(analysis: Analysis, row: int) -> str:
    return "" if row == analysis.row else address_of(analysis.changing(row))


def _addresses(analysis: Analysis, position: Analysis) -> dict[str, str]:
    return {
        "here": address_of(analysis),
        "position": address_of(position),
        "pegs_again": address_of(replace(analysis, pins=None)),
        "without_the_row": address_of(analysis.without(analysis.row)),
        "empty": address_of(Analysis.of(analysis.rules, analysis.symbols)),
        "rules": address_of(position, view="games:analysis_rules"),
    }


def _step(analysis: Analysis, explained: Explained, names: PegNames) -> dict[str, object]:
    number = explained.told.steps
    if explained.step:
        text = explaining.numbered(explained.step, number, names)
    else:
        played = {peg for turn in analysis.turns for peg in turn.guess}
        text = explaining.what_a_row_could_find(explained, played, names)
    return {
        "text": text,
        "columns": findings.columns_of(explained.holes, analysis.rules, names),
        "previous": number - 1,
        "next": number + 1 if explained.step else 0,
    }


def _other_symbols(analysis: Analysis) -> list[tuple[str, str]]:
    """Other ways to read the same rows, each in words and with its address."""
    position = position_of(analysis)
    history = tuple((turn.guess, turn.feedback(analysis.rules)) for turn in analysis.turns)
    reading = typed_rows.Reading(analysis.rules, analysis.symbols, history, "")
    return [
        (
            typed_rows.symbols_in_words(symbols, len(symbols)),
            reverse("games:analysis", query={**position, "symbols": symbols}),
        )
        for symbols in typed_rows.other_symbols(reading)
    ]
