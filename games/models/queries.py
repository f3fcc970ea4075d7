"""What it means for a game to be finished, to count, or to be the current one: written once."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Self, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import models
from django.db.models import F, Q

from games import registry
from games.rules import Rules
from games.rules.state import Outcome

if TYPE_CHECKING:
    from games.kind import Kind
    from games.models import Game, Player  # noqa: F401

# Replaced before any guess or help. 0.1.0 gave that outcome after help too.
NEVER_PLAYED = Q(outcome=Outcome.UNPLAYED, helped=False)

_Model = TypeVar("_Model", bound=models.Model)


class GameQuerySet(models.QuerySet["Game"]):
    def of(self, player: "Player") -> Self:
        """Unlike `player.games`, this also works for a newcomer who is not stored yet."""
        return self.filter(player_id=player.lookup_id)

    def of_kinds(self, test: Callable[["Kind"], object]) -> Self:
        return self.filter(_of_kinds(test))

    def for_a_list(self) -> Self:
        """With all that their kinds read to describe them."""
        return self.select_related(
            *(path for one in registry.kinds.values() for path in one.related)
        )

    def current(self) -> Self:
        return self.filter(is_current=True)

    def not_current(self) -> Self:
        return self.filter(is_current=False)

    def finished(self) -> Self:
        return self.filter(ended_at__isnull=False)

    def unfinished(self) -> Self:
        return self.filter(ended_at=None)

    def under_way(self) -> Self:
        """Unfinished, and more than a fresh board at / that nobody has touched."""
        untouched = Q(is_current=True, rows_used=0, draft_stamp=0, helped=False)
        return self.unfinished().exclude(untouched & _of_kinds(lambda kind: not kind.setup_fields))

    def set_aside(self) -> Self:
        return self.unfinished().not_current().of_kinds(lambda kind: not kind.has_own_board)

    def waiting(self) -> Self:
        """Every unfinished game but the current one, newest first."""
        listed = self.of_kinds(lambda kind: kind.is_in_history)
        return listed.unfinished().not_current().order_by("-started_at")

    def counted(self) -> Self:
        """Of a player's two tries at one secret, only one counts."""
        return self.filter(second_try=False)

    def won_without_help(self) -> Self:
        return self.counted().filter(outcome=Outcome.WON, helped=False)

    def in_history(self) -> Self:
        """Newest first. The solver's first guess, which nobody answered, is no game."""
        unanswered = _of_kinds(lambda kind: not kind.player_guesses) & Q(rows_used=0)
        listed = self.of_kinds(lambda kind: kind.is_in_history)
        return listed.finished().exclude(NEVER_PLAYED | unanswered).order_by("-ended_at")

    def in_statistics(self) -> Self:
        from_scratch = self.in_history().filter(head_start=0)
        return from_scratch.of_kinds(lambda kind: kind.counts_in_statistics)

    def with_a_row_played(self) -> Self:
        return self.filter(rows_used__gt=F("head_start"))

    def showing_progress(self) -> Self:
        unhelped = self.in_history().counted().filter(helped=False)
        return unhelped.of_kinds(lambda kind: kind.shows_progress)

    def played_with(self, rules: Rules, *, players: int) -> Self:
        return self.filter(rules_key=rules.key).of_kinds(lambda kind: kind.players == players)

    def on_leaderboards(self) -> Self:
        """So that no bad game can be made to vanish, a played one that is set aside is here too."""
        played = Q(rows_used__gt=0) | Q(helped=True)
        settled = Q(ended_at__isnull=False) | Q(is_current=False) & played
        return self.filter(settled, ranked=True).exclude(NEVER_PLAYED)

    def hidden_from_admin(self) -> Self:
        """Someone can still play their secret, and their rows would betray it."""
        conditions = (kind.hidden_from_admin() for kind in registry.kinds.values())
        return self.filter(any_of(filter(None, conditions)))

    def with_guessers_help(self) -> Self:
        """Adds `had_help`, which is `Game.guesser_had_help` for a query."""
        alone = Q(helped=True) & _of_kinds(lambda kind: kind.players == 1)
        return self.annotate(had_help=alone | Q(coached=True) | Q(codebreaker_looked=True))


def _of_kinds(test: Callable[["Kind"], object]) -> Q:
    return Q(kind_name__in=[name for name, kind in registry.kinds.items() if test(kind)])


def any_of(conditions: Iterable[Q]) -> Q:
    """Of no conditions, none holds, whereas an empty `Q` would pick every game."""
    return reduce(or_, conditions, Q(pk__in=[]))


def get_or_none(rows: models.QuerySet[_Model]) -> _Model | None:
    """Where there is one at most. `first` would sort them, which Django is slow to write in SQL."""
    try:
        return rows.get()
    except ObjectDoesNotExist:
        return None
