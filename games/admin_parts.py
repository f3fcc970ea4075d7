"""What the admin pages of games and of records share."""

import re
from datetime import timedelta
from typing import Any, ClassVar

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import PAGE_VAR
from django.core.exceptions import BadRequest, ValidationError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import wording
from games.admin_filters import RULES_FILTERS
from games.admin_paging import LookAheadPaginator
from games.board import still_of
from games.models import Challenge, Game, Player
from games.preferences import Marks

LONGEST_SEARCH = 100
NOT_SHOWN = _("Not shown: someone can still play this secret.")


class GuardedAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Turns away input that is too large for the database, and stays quick on large tables."""

    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def get_paginator(self, request: HttpRequest, *args: Any, **kwargs: Any) -> LookAheadPaginator:
        page = request.GET.get(PAGE_VAR, "")
        number = int(page) if re.fullmatch(r"[0-9]{1,9}", page) else 1
        return LookAheadPaginator(*args, page=number, **kwargs)

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Any:
        try:
            return super().get_object(request, object_id, from_field)
        except OverflowError:
            return None

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any]) -> Any:
        key = self.opts.pk
        try:
            for selected in request.POST.getlist(ACTION_CHECKBOX_NAME):
                key.run_validators(key.to_python(selected))
        except ValidationError as error:
            raise BadRequest(_("The request could not be read.")) from error
        return super().response_action(request, queryset)

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        if len(request.GET.get("q", "")) > LONGEST_SEARCH:
            raise BadRequest(
                _("A search has at most %(most)d characters.") % {"most": LONGEST_SEARCH}
            )
        try:
            return super().get_changelist_instance(request)
        except OverflowError as error:
            raise IncorrectLookupParameters(error) from error


class ReadOnlyAdmin(GuardedAdmin):
    # Lookups that the address may hold. Django would allow any column, so that
    # `?secret__startswith=1` would spell out a secret.
    lookups: ClassVar[tuple[str, ...]] = ()
    player_path = "player__"

    class Media:
        css = {
            "all": [
                "site/tokens.css",
                "games/pegs.css",
                "games/sizes.css",
                "games/board.css",
                "games/admin.css",
            ]
        }

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=_("rules"), ordering="rules_key")
    def rules_in_full(self, row: Any) -> str:
        return wording.rules_in_full(row.rules)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        field = re.sub(r"__(exact|gte|lt|isnull)$", "", lookup)
        return field in (*self.lookups, *(rule.parameter_name for rule in RULES_FILTERS))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        found, duplicates = super().get_search_results(request, queryset, search_term)
        if search_term.strip():
            found |= queryset.filter(guest_called(search_term, self.player_path))
        return found, duplicates


def guest_called(search_term: str, path: str = "") -> Q:
    """A guest has no name, and is found as "Guest 12" or as "12"."""
    term = search_term.strip().casefold()
    digits = re.search(r"[0-9]{1,15}", term)
    if digits and term in (digits[0], str(Player(pk=int(digits[0]))).casefold()):
        return Q(**{f"{path}pk": int(digits[0]), f"{path}user": None})
    return Q(pk__in=[])


def still_played() -> Q:
    """Picks the games whose secret someone else can still play. Their rows would betray it."""
    yesterday = timezone.now().date() - timedelta(days=1)  # in UTC; further west it is today
    unfinished = Game.objects.filter(daily=OuterRef("daily"), ended_at=None)
    return (
        Q(kind=Game.Kind.CHALLENGE)
        | Q(Exists(Challenge.objects.filter(source=OuterRef("pk"))))
        | Q(kind=Game.Kind.DAILY) & (Q(daily__day__gte=yesterday) | Q(Exists(unfinished)))
    )


def draw_board(game: Game) -> str:
    if Game.objects.filter(still_played(), pk=game.pk).exists():
        return str(NOT_SHOWN)
    board = still_of(game, wording.PegNames(Marks.COLOURS))
    return render_to_string("games/admin_board.html", {"board": board})
