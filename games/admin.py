"""Games, guesses and hints, to read only. Fields are listed by name so that no secret shows."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from games.admin_parts import RULES_FILTERS, ReadOnlyAdmin, draw_board
from games.models import Game, Guess, Hint


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    list_display = ["started_at", "player", "rules_in_full", "outcome", "rows_used"]
    list_select_related = ["player__user"]
    list_filter = [*RULES_FILTERS, "kind", "outcome", "helped", "started_at"]
    lookups = ("kind", "outcome", "helped", "started_at")
    search_fields = ["player__user__username", "match__first_name", "match__second_name"]
    ordering = ["-started_at"]
    fields = [
        "player",
        "rules_in_full",
        "kind",
        "match",
        "phase",
        "outcome",
        "helped",
        "ended_at",
        "board",
    ]

    @admin.display(description=_("board"))
    def board(self, game: Game) -> str:
        return draw_board(game)


@admin.register(Guess)
class GuessAdmin(ReadOnlyAdmin):
    list_display = ["made_at", "game", "row", "pegs"]
    list_select_related = ["game"]


@admin.register(Hint)
class HintAdmin(ReadOnlyAdmin):
    list_display = ["guess", "black", "white", "by_person"]
    list_select_related = ["guess"]
