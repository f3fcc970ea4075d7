"""What the admin pages of games and of records share."""

import re
import unicodedata
from collections.abc import Callable
from datetime import timedelta
from typing import Any, ClassVar

from django.contrib import admin, messages
from django.contrib.admin import actions as django_actions
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.utils import model_ngettext
from django.contrib.admin.views.main import PAGE_VAR
from django.contrib.auth import get_user_model
from django.core.exceptions import BadRequest, ValidationError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import admin_asking, wording
from games.admin_paging import LookAheadPaginator
from games.board import still_of
from games.models import Challenge, Game, Match, Player
from games.preferences import Marks

LONGEST_SEARCH = 100
FEW = 500
NOT_SHOWN = _("Not shown: someone can still play this secret.")


class GuardedAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Turns away input that is too large for the database, and stays quick on large tables."""

    # Lookups that the address may hold. Django would allow any column, so that
    # `?secret__startswith=1` would spell out a secret.
    lookups: ClassVar[tuple[str, ...]] = ()
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    actions = ["delete_selected"]
    deleted_per_transaction = 200

    @admin.action(
        description=django_actions.delete_selected.short_description,  # type: ignore[attr-defined]
        permissions=["delete"],
    )
    def delete_selected(self, request: HttpRequest, selected: QuerySet[Any]) -> HttpResponse | None:
        if not admin_asking.has_agreed(request):
            count = selected.count()
            return admin_asking.ask(
                self,
                request,
                selected,
                action="delete_selected",
                title=gettext("Delete %(count)d %(things)s?") % self._counted(count),
                text=self.what_deleting_means(),
                agree=gettext("Yes, delete"),
                names=[self.name_in_a_question(row) for row in selected[: admin_asking.MOST_NAMED]],
                count=count,
            )

        def delete(rows: QuerySet[Any]) -> None:
            self.log_deletions(request, rows)
            self.delete_queryset(request, rows)

        agreed = admin_asking.asked_about(request, selected)
        count = admin_asking.act_in_batches(agreed, self.deleted_per_transaction, delete)
        message = gettext("Deleted: %(count)d %(things)s.") % self._counted(count)
        self.message_user(request, message, messages.SUCCESS)
        return None

    def _counted(self, count: int) -> dict[str, object]:
        return {"count": count, "things": model_ngettext(self.opts, count)}

    def what_deleting_means(self) -> str:
        return gettext("This cannot be undone.")

    def name_in_a_question(self, row: Any) -> str:
        return str(row)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        for word in search_term.split():
            queryset = queryset.filter(containing(word, *self.search_fields))
        return queryset, False

    def get_paginator(self, request: HttpRequest, *args: Any, **kwargs: Any) -> LookAheadPaginator:
        page = request.GET.get(PAGE_VAR, "")
        number = int(page) if re.fullmatch(r"[0-9]{1,9}", page) else 1
        return LookAheadPaginator(*args, page=number, **kwargs)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        field = re.sub(r"__(exact|gte|lt|isnull)$", "", lookup)
        ours = (getattr(kind, "parameter_name", None) for kind in self.list_filter)
        return field in (*self.lookups, *ours)

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Any:
        try:
            return super().get_object(request, object_id, from_field)
        except OverflowError:
            return None

    def changeform_view(self, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(*args, **kwargs)
        except OverflowError as error:
            raise BadRequest(_("The request could not be read.")) from error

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
    player_path = "player__"
    view_on_site = False  # A game's address leads to the board of whoever follows it.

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

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        """Django links to a related row even for someone who may not open it."""
        closed = {
            field.name: _without_link(field.name, field.verbose_name)
            for field in self.opts.fields
            if field.is_relation and not self._may_view(request, field.related_model)
        }
        names: Any = super().get_fields(request, obj)
        return [closed.get(name, name) for name in names]

    def _may_view(self, request: HttpRequest, model: Any) -> bool:
        site = self.admin_site
        return site.is_registered(model) and site.get_model_admin(model).has_view_permission(
            request
        )

    @admin.display(description=_("rules"), ordering="rules_key")
    def rules_in_full(self, row: Any) -> str:
        return wording.rules_in_full(row.rules)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        """The same as `search_fields` say, but names first, so that rows are found by index."""
        term = search_term.strip()
        if not (term and self.search_fields):
            return queryset, False
        rows = self.model.objects.values("pk")
        found = rows.filter(**{f"{self.player_path}pk__in": _players_called(term)})
        if (in_a_match := self.named_in_a_match(term)) is not None:
            found = found.union(rows.filter(in_a_match), all=True)
        # The list is counted and then read, and a few ids spare it a second look at all the names.
        ids = [row["pk"] for row in found[:FEW]]
        return queryset.filter(pk__in=ids if len(ids) < FEW else found), False

    def named_in_a_match(self, term: str) -> Q | None:
        return None


def _without_link(name: str, label: Any) -> Callable[[Any], str]:
    @admin.display(description=label)
    def show(row: Any) -> str:
        return str(getattr(row, name) or "-")

    show.__name__ = name
    return show


def containing(term: str, *fields: str) -> Q:
    """In upper or lower case. SQLite folds only ASCII, as does PostgreSQL in some locales."""
    lookup = "icontains"
    if not term.isascii():
        letters = unicodedata.normalize("NFC", term)
        cases = (sorted({letter, letter.lower(), letter.upper()}) for letter in letters)
        lookup, term = "regex", "".join(f"(?:{'|'.join(map(re.escape, case))})" for case in cases)
    return Q(*((f"{field}__{lookup}", term) for field in fields), _connector=Q.OR)


def matches_with(name: str) -> QuerySet[Match]:
    return Match.objects.filter(containing(name, "first_name", "second_name"))


def name_in_english(player: Player) -> str:
    with translation.override("en"):
        return str(player)


def _players_called(term: str) -> QuerySet[Player]:
    """A guest has no name, and is found as "Guest 12" or as "12"."""
    key = unicodedata.normalize("NFKC", term).casefold()  # SQLite folds only ASCII.
    called = Q(user__in=get_user_model().objects.filter(name_key__contains=key))
    digits = re.search(r"[0-9]{1,15}", term)
    if digits:
        guest = Player(pk=int(digits[0]))
        if term.casefold() in (digits[0], str(guest).casefold(), name_in_english(guest).casefold()):
            called |= Q(pk=guest.pk, user=None)
    return Player.objects.filter(called)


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
