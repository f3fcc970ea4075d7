"""What the admin pages of games and of records share."""

import re
from collections.abc import Callable
from typing import Any, ClassVar

from django.contrib import admin, messages
from django.contrib.admin import actions as django_actions
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.utils import model_ngettext
from django.core.exceptions import BadRequest, ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.admin import confirming
from games.board import wording
from games.models.search import containing

LONGEST_SEARCH = 100


class GuardedAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Turns away input that is too large for the database, and deletes without stopping play."""

    # Lookups that the address may hold. Django would allow any column, so that
    # `?secret__startswith=1` would spell out a secret.
    lookups: ClassVar[tuple[str, ...]] = ()
    actions = ["delete_selected"]
    deleted_per_transaction = 200

    @admin.action(
        description=django_actions.delete_selected.short_description,  # type: ignore[attr-defined]
        permissions=["delete"],
    )
    def delete_selected(self, request: HttpRequest, selected: QuerySet[Any]) -> HttpResponse | None:
        if not confirming.has_agreed(request):
            count = selected.count()
            return confirming.ask(
                self,
                request,
                selected,
                action="delete_selected",
                title=gettext("Delete %(count)d %(things)s?") % self._counted(count),
                text=self.what_deleting_means(),
                agree=gettext("Yes, delete"),
                names=[self.name_in_a_question(row) for row in selected[: confirming.MOST_NAMED]],
                count=count,
            )

        def delete(rows: QuerySet[Any]) -> None:
            self.log_deletions(request, rows)
            self.delete_queryset(request, rows)

        agreed = confirming.asked_about(request, selected)
        count = confirming.act_in_batches(agreed, self.deleted_per_transaction, delete)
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
        term = search_term.strip()
        if term and self.search_fields:
            queryset = queryset.filter(self.matching(term))
        return queryset, False

    def matching(self, term: str) -> Q:
        """As Django searches, but in either case of any letter."""
        return Q(*(containing(word, *self.search_fields) for word in term.split()))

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
    view_on_site = False  # A game's address leads to the board of whoever follows it.

    class Media:
        css = {
            "all": [
                "site/tokens.css",
                "games/board/pegs.css",
                "games/board/sizes.css",
                "games/board/board.css",
                "games/admin/board.css",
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


def _without_link(name: str, label: Any) -> Callable[[Any], str]:
    @admin.display(description=label)
    def show(row: Any) -> str:
        return str(getattr(row, name) or "-")

    show.__name__ = name
    return show
