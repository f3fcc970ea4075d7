"""The admin panel for someone who looks after records."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.admin_filters import RULES_FILTERS
from games.admin_parts import ReadOnlyAdmin, draw_board, matches_with
from games.models import Game, Player
from records import export, keeping, leaderboards
from records.models import Record, Standing


class KeepersAdmin(ReadOnlyAdmin):
    """Actions on the players of the selected rows."""

    def players_of(self, selected: QuerySet[Any]) -> list[Player]:
        return list(Player.objects.filter(pk__in=selected.values(f"{self.player_path}pk")))

    def has_strike_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("records.strike_standing")

    @admin.action(
        description=_("Strike these players from the leaderboards"), permissions=["strike"]
    )
    def strike(self, request: HttpRequest, selected: QuerySet[Any]) -> None:
        players = self.players_of(selected)
        for player in players:
            leaderboards.strike(player=player)
        message = ngettext(
            "Struck the results of %(count)d player.",
            "Struck the results of %(count)d players.",
            len(players),
        )
        self.message_user(request, message % {"count": len(players)})

    def has_rebuild_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("records.rebuild_record")

    @admin.action(description=_("Rebuild these players’ records"), permissions=["rebuild"])
    def rebuild(self, request: HttpRequest, selected: QuerySet[Any]) -> None:
        players = self.players_of(selected)
        for player in players:
            keeping.rebuild(player=player)
        message = ngettext(
            "Rebuilt the records of %(count)d player.",
            "Rebuilt the records of %(count)d players.",
            len(players),
        )
        self.message_user(request, message % {"count": len(players)})


@admin.register(Record)
class RecordAdmin(KeepersAdmin):
    list_display = ["rules_in_full", "player", "players", "codebreaker", "rows", "set_at"]
    list_select_related = ["player__user"]
    list_filter = [*RULES_FILTERS, "players", "set_at"]
    lookups = ("players", "set_at")
    search_fields = ["player__user__username", "codebreaker"]
    search_help_text = _("An account’s name, a codebreaker’s name, or a guest’s number.")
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
    actions = ["rebuild", "strike", "export_csv"]

    def named_in_a_match(self, term: str) -> Q:
        games = Game.objects.filter(match__in=matches_with(term))
        return Q(game__in=games, codebreaker__icontains=term)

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


@admin.register(Player)
class PlayerAdmin(KeepersAdmin):
    """Registered here for its action: a player with no record left can be rebuilt too."""

    player_path = ""
    list_display = ["__str__", "created_at", "last_move_on"]
    list_select_related = ["user"]
    search_fields = ["user__username"]
    ordering = ["-pk"]
    fields = ["user", "created_at", "last_move_on"]
    actions = ["rebuild", "strike"]


@admin.register(Standing)
class StandingAdmin(KeepersAdmin):
    list_display = ["player", "rules_in_full", "average", "games"]
    list_select_related = ["player__user"]
    list_filter = RULES_FILTERS
    search_fields = ["player__user__username"]
    ordering = ["rules_key", "average"]
    actions = ["strike"]
