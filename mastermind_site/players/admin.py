"""A player's page in the admin, where everything about them is."""

from statistics import median
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path

from games.models import Game, Player
from mastermind_site.players import admin_views, pace
from records import leaderboards, strikes
from records.admin import KeepersAdmin
from records.models import LeaderboardEntry, Record

GAMES_SHOWN = 20


@admin.register(Player)
class PlayerAdmin(KeepersAdmin):
    player_field = "pk"
    list_display = ["__str__", "created_at", "last_seen_on"]
    list_select_related = ["user"]
    search_fields = ["user__username"]
    ordering = ["-pk"]
    fields = ["user", "created_at", "last_seen_on", "on_leaderboards"]
    actions = ["rebuild", "strike"]

    def get_urls(self) -> list[URLPattern]:
        views = {
            "sheet/": admin_views.sheet,
            "<int:number>/link/": admin_views.link,
            "<int:number>/rename/": admin_views.rename,
            "<int:number>/merge/": admin_views.merge,
            "<int:number>/delete/": admin_views.delete,
            "<int:number>/take-off/": admin_views.take_off,
            "<int:number>/undo-strike/": admin_views.undo_strike,
        }
        own = [
            path(route, self.admin_site.admin_view(view), name=f"player_{view.__name__}")
            for route, view in views.items()
        ]
        return [*own, *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context.update(_all_about(context["original"]))
        response: HttpResponse = super().render_change_form(request, context, *args, **kwargs)
        return response


def _all_about(player: Player) -> dict[str, object]:
    history = Game.objects.of(player).in_history()
    games = list(history[:GAMES_SHOWN])
    seconds = pace.seconds_per_row(games)
    of_all = [one for of_a_game in seconds.values() for one in of_a_game]
    entries = LeaderboardEntry.objects.filter(player=player).order_by("rules_key")
    return {
        "devices": player.devices.order_by("pk"),
        "games": [(game, seconds.get(game.pk)) for game in games],
        "game_count": history.count(),
        "usual_seconds": median(of_all) if of_all else None,
        "records": Record.objects.filter(player=player).order_by("rules_key", "players"),
        "places": [(entry.rules, leaderboards.own_place(entry.rules, player)) for entry in entries],
        "strikes": strikes.listed(player),
    }
