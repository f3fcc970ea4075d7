from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.forms.moves import require_valid
from games.middleware.visitors import PlayerRequest
from games.modes.lessons import moves
from games.modes.lessons.course import LESSONS
from games.views.access import count_new_game


class LessonForm(forms.Form):
    number = forms.IntegerField(min_value=min(LESSONS), max_value=max(LESSONS))


@require_POST
def start(request: PlayerRequest) -> HttpResponse:
    form = LessonForm(request.POST)
    require_valid(form)
    count_new_game(request)
    return redirect(moves.start(player=request.visitor.player, number=form.cleaned_data["number"]))
