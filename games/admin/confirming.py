"""The question before an action that cannot be undone, for a selection of any size.

Django's own page has a line and a form field for each row. This one sends the selection back as
it came: a page of ticks at most, or "all that match".
"""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import Max, QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse

from games.forms.moves import require_valid
from games.moves import batches

MOST_NAMED = 100  # a full page of a list


class AnswerForm(forms.Form):
    # The newest row that was asked about. Rows that came later were never agreed to.
    up_to = forms.IntegerField(min_value=0, max_value=2**62, required=False)


def has_agreed(request: HttpRequest) -> bool:
    return bool(request.POST.get("post"))


def asked_about(request: HttpRequest, selected: QuerySet[Any]) -> QuerySet[Any]:
    form = AnswerForm(request.POST)
    require_valid(form)
    up_to = form.cleaned_data["up_to"]
    return selected if up_to is None else selected.filter(pk__lte=up_to)


def ask(
    model_admin: "admin.ModelAdmin[Any]",
    request: HttpRequest,
    selected: QuerySet[Any],
    *,
    action: str,
    title: str,
    text: str,
    agree: str,
    names: list[str],
    count: int,
    form: forms.Form | None = None,
) -> TemplateResponse:
    """`names` are the first few of `count`. `form` asks for anything more."""
    context = {
        **model_admin.admin_site.each_context(request),
        **{"title": title, "text": text, "agree": agree, "opts": model_admin.opts},
        **{"names": names, "more": count - len(names), "form": form},
        "fields": [
            ("action", action),
            ("select_across", request.POST.get("select_across", "0")),
            ("up_to", selected.aggregate(newest=Max("pk", default=0))["newest"]),
            *((ACTION_CHECKBOX_NAME, pk) for pk in request.POST.getlist(ACTION_CHECKBOX_NAME)),
        ],
    }
    return TemplateResponse(request, "admin/question.html", context)


def act_in_batches(rows: QuerySet[Any], size: int, act: Callable[[QuerySet[Any]], None]) -> int:
    """A short transaction for each few rows, so that players can move meanwhile. Counts them."""
    ids = list(rows.order_by("pk").values_list("pk", flat=True))
    waiting = [ids[start : start + size] for start in range(0, len(ids), size)]

    def batch() -> bool:
        act(rows.model._default_manager.filter(pk__in=waiting.pop(0)).order_by("pk"))
        return bool(waiting)

    if waiting:
        batches.run_in_batches(batch)
    return len(ids)
