"""The admin panel for someone who looks after records."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from django import forms
from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.admin import confirming
from games.admin.base import ReadOnlyAdmin
from games.admin.boards import draw_board
from games.admin.filters import RULES_FILTERS, LevelFilter
from games.admin.search import players_called
from games.models import Player
from games.models.search import containing
from records import export, keeping, strikes
from records.models import REASON_LENGTH, LeaderboardEntry, Record

STRUCK_PER_TRANSACTION = 5


class StrikeForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason, which the player sees"),
        max_length=REASON_LENGTH,
        required=False,
        widget=forms.TextInput({"class": "vTextField"}),
    )


class KeepersAdmin(ReadOnlyAdmin):
    """Actions on the players of the selected rows."""

    player_field = "player"

    def matching(self, term: str) -> Q:
        return Q((f"{self.player_field}__in", players_called(term)))

    def players_of(self, selected: QuerySet[Any]) -> QuerySet[Player]:
        return Player.objects.filter(pk__in=selected.values(self.player_field))

    def has_strike_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("records.strike_leaderboardentry")

    @admin.action(
        description=_("Strike these players from the leaderboards"), permissions=["strike"]
    )
    def strike(self, request: HttpRequest, selected: QuerySet[Any]) -> HttpResponse | None:
        form = StrikeForm(request.POST if confirming.has_agreed(request) else None)
        if not form.is_valid():
            return self._ask_about_striking(request, selected, form)
        strike = partial(strikes.strike, reason=form.cleaned_data["reason"])
        players = self.players_of(confirming.asked_about(request, selected))
        done = gettext("Struck from the leaderboards.")
        count = _act_and_log(request, players, strike, done, STRUCK_PER_TRANSACTION)
        message = ngettext(
            "Struck the results of %(count)d player.",
            "Struck the results of %(count)d players.",
            count,
        )
        self.message_user(request, message % {"count": count})
        return None

    def _ask_about_striking(
        self, request: HttpRequest, selected: QuerySet[Any], form: StrikeForm
    ) -> HttpResponse:
        players = self.players_of(selected).select_related("user").order_by("pk")
        count = players.count()
        title = ngettext(
            "Strike %(count)d player from the leaderboards?",
            "Strike %(count)d players from the leaderboards?",
            count,
        )
        return confirming.ask(
            self,
            request,
            selected,
            action="strike",
            title=title % {"count": count},
            text=gettext(
                "No game that they have started so far will count there. "
                "Their history and records stay. You can undo this on each player’s page."
            ),
            agree=gettext("Yes, strike them"),
            names=[str(player) for player in players[: confirming.MOST_NAMED]],
            count=count,
            form=form,
        )

    def has_rebuild_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("records.rebuild_record")

    @admin.action(description=_("Rebuild these players’ records"), permissions=["rebuild"])
    def rebuild(self, request: HttpRequest, selected: QuerySet[Any]) -> None:
        done = gettext("Records rebuilt.")
        count = _act_and_log(request, self.players_of(selected), keeping.rebuild, done, 1)
        message = ngettext(
            "Rebuilt the records of %(count)d player.",
            "Rebuilt the records of %(count)d players.",
            count,
        )
        self.message_user(request, message % {"count": count})


def _act_and_log(
    request: HttpRequest,
    players: QuerySet[Player],
    act: Callable[..., None],
    done: str,
    per_transaction: int,
) -> int:
    def batch(few: QuerySet[Player]) -> None:
        few = few.select_related("user")
        for player in few:
            act(player=player)
        LogEntry.objects.log_actions(cast(int, request.user.pk), few, CHANGE, done)

    return confirming.act_in_batches(players, per_transaction, batch)


@admin.register(Record)
class RecordAdmin(KeepersAdmin):
    list_display = ["rules_in_full", "player", "players", "codebreaker", "rows", "set_at"]
    list_select_related = ["player__user"]
    list_filter = [*RULES_FILTERS, "players", "set_at"]
    lookups = ("players", "set_at")
    search_fields = ["player__user__username", "codebreaker"]
    search_help_text = _("A player’s name, a codebreaker’s name, or a guest’s number.")
    ordering = ["-set_at"]
    fields = [
        "player",
        "rules_in_full",
        "players",
        "codebreaker",
        "rows",
        "set_at",
        "game",
        "board",
    ]
    actions = ["delete_selected", "rebuild", "strike", "export_csv"]

    def matching(self, term: str) -> Q:
        return super().matching(term) | containing(term, "codebreaker")

    def what_deleting_means(self) -> str:
        return gettext("Their games stay, so a rebuild brings them back.")

    def name_in_a_question(self, row: Any) -> str:
        return f"{row.player} · {row}"

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("records.delete_record")

    @admin.display(description=_("board"))
    def board(self, record: Record) -> str:
        return draw_board(record.game)

    @admin.action(description=_("Export as CSV"), permissions=["view"])
    def export_csv(self, request: HttpRequest, records: QuerySet[Record]) -> StreamingHttpResponse:
        return StreamingHttpResponse(
            export.csv_lines(records),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": 'attachment; filename="records.csv"'},
        )


@admin.register(LeaderboardEntry)
class LeaderboardEntryAdmin(KeepersAdmin):
    list_display = ["player", "rules_in_full", "without_luck", "games", "missing", "last_played_at"]
    fields = ["player", "rules_in_full", "without_luck", "games", "missing", "last_played_at"]
    list_select_related = ["player__user"]
    list_filter = [one for one in RULES_FILTERS if one is not LevelFilter]
    search_fields = ["player__user__username"]
    ordering = ["rules_key", "average"]
    actions = ["strike"]

    @admin.display(description=_("rows without luck"), ordering="average")
    def without_luck(self, entry: LeaderboardEntry) -> str:
        return floatformat(entry.average, 2)
