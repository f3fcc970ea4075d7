"""Games, guesses and hints, to read only. Fields are listed by name so that no secret shows."""

from django.contrib import admin
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.admin.base import ReadOnlyAdmin
from games.admin.boards import draw_board
from games.admin.filters import RULES_FILTERS
from games.admin.search import games_naming, players_called
from games.models import Game, Guess, Hint


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    list_display = ["started_at", "player", "rules_in_full", "outcome", "rows"]
    list_select_related = ["player__user"]
    list_filter = [*RULES_FILTERS, "kind_name", "outcome", "helped", "started_at"]
    show_facets = admin.ShowFacets.NEVER  # They take seconds at 100,000 games.
    lookups = ("kind_name", "outcome", "helped", "started_at")
    search_fields = ["player__user__username"]
    ordering = ["-started_at"]
    fields = [
        "player",
        "rules_in_full",
        "kind_name",
        "subtitle",
        "phase",
        "outcome",
        "helped",
        "ended_at",
        "board",
    ]

    def matching(self, term: str) -> Q:
        return Q(player__in=players_called(term)) | games_naming(term)

    @admin.display(description=_("rows"), ordering=F("rows_used") - F("head_start"))
    def rows(self, game: Game) -> int:
        return game.own_rows

    @admin.display(description=_("players"))
    def subtitle(self, game: Game) -> str:
        return game.subtitle or "-"

    @admin.display(description=_("board"))
    def board(self, game: Game) -> str:
        return draw_board(game)


class RowsAdmin(ReadOnlyAdmin):
    """Leaves out the rows of games whose secret is still played.

    With `IN` inside `EXISTS`, both databases find those games once, and not for each row.
    """

    # At 100,000 games, a second count or another order would take a list past half a second.
    show_full_result_count = False
    sortable_by = ()


@admin.register(Guess)
class GuessAdmin(RowsAdmin):
    list_display = ["made_at", "game", "row", "pegs"]
    list_select_related = ["game"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Guess]:
        withheld = Game.objects.filter(pk__in=Game.objects.hidden_from_admin())
        return super().get_queryset(request).exclude(Exists(withheld.filter(pk=OuterRef("game"))))


@admin.register(Hint)
class HintAdmin(RowsAdmin):
    list_display = ["guess", "guess__game", "black", "white", "by_person"]
    list_select_related = ["guess__game"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Hint]:
        withheld = Guess.objects.filter(game__in=Game.objects.hidden_from_admin())
        return super().get_queryset(request).exclude(Exists(withheld.filter(pk=OuterRef("guess"))))
