"""Which puzzle: a new one of a level, the day's, or a sheet of them."""

import secrets
from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import coach, days
from games.board import wording
from games.middleware.visitors import PlayerRequest
from games.models.preferences import Marks
from games.modes.puzzles import daily
from games.modes.puzzles.models import Attempt
from games.modes.puzzles.views.counting import redirect_as_counted
from games.rules import Code, Score, errors
from games.rules.puzzles import LEVELS, SEEDS, Puzzle, rules_of, write_rows
from games.slow import LONG_SOLVER_WORK
from games.views.access import NotFound, count_coach_request
from games.views.calendar import day_asked_for

ON_A_SHEET = 6


class ChoiceForm(forms.Form):
    level = forms.IntegerField(min_value=LEVELS[0], max_value=LEVELS[-1], required=False)
    seed = forms.IntegerField(min_value=SEEDS[0], max_value=SEEDS[-1], required=False)


class Printed(NamedTuple):
    rows: list[tuple[list[str], Score]]
    answer: list[str]


@require_safe
@never_cache
def new_puzzle(request: PlayerRequest) -> HttpResponse:
    """With no seed, it is the one that the player has begun at that level, if there is one."""
    level, seed = _choice(request)
    tries = Attempt.objects.of(request.visitor.player).first_tries()
    begun = tries.unfinished().filter(level=level).first()
    if begun and seed is None:
        return redirect(begun)
    count_coach_request(request)
    puzzle = coach.puzzle(level, _any_seed() if seed is None else seed)
    return _go_to(request, level, write_rows(puzzle.history))


@require_safe
@never_cache
def puzzle_of_the_day(request: PlayerRequest) -> HttpResponse:
    day = day_asked_for(request)
    if why_closed := days.why_closed(day, today=timezone.localdate()):
        messages.info(request, why_closed)
        return redirect(days.on_the_calendar(day))
    count_coach_request(request)
    puzzle = daily.puzzle_of(day)
    return _go_to(request, puzzle.level, puzzle.rows)


@require_safe
@never_cache
def sheet(request: PlayerRequest) -> HttpResponse:
    level, seed = _choice(request)
    if seed is None:
        return redirect(reverse("games:puzzle_sheet", query={"level": level, "seed": _any_seed()}))
    count_coach_request(request, LONG_SOLVER_WORK)
    # Paper has no colours.
    marks = Marks.LETTERS if request.visitor.player.marks == Marks.LETTERS else Marks.NUMBERS
    names = wording.PegNames(marks)

    def named(code: Code) -> list[str]:
        return list(map(names.peg, code))

    def printed(puzzle: Puzzle) -> Printed:
        return Printed([(named(pegs), hint) for pegs, hint in puzzle.history], named(puzzle.answer))

    seeds = [(seed * ON_A_SHEET + place) % SEEDS.stop for place in range(ON_A_SHEET)]
    context = {
        "level": level,
        "levels": LEVELS,
        "signs": named(rules_of(level).palette),
        "puzzles": [printed(coach.puzzle(level, one)) for one in seeds],
    }
    return render(request, "games/modes/puzzles/sheet.html", context)


def _choice(request: PlayerRequest) -> tuple[int, int | None]:
    """With no level, it is that of the player's last puzzle."""
    form = ChoiceForm(request.GET)
    if "level" in form.errors:
        raise NotFound(wording.reason(errors.NoSuchLevel(least=LEVELS[0], most=LEVELS[-1])))
    if "seed" in form.errors:
        raise NotFound(wording.reason(errors.NoSuchSeed(most=SEEDS[-1])))
    last = Attempt.objects.of(request.visitor.player).values_list("level", flat=True)
    return form.cleaned_data["level"] or last.first() or LEVELS[0], form.cleaned_data["seed"]


def _go_to(request: PlayerRequest, level: int, rows: str) -> HttpResponse:
    return redirect_as_counted(request, reverse("games:puzzle", args=[level, rows]))


def _any_seed() -> int:
    return secrets.randbelow(10**9)
