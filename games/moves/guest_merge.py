"""What becomes of two sets of games and preferences when a guest is merged into another player.

The caller holds the locks of both players.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from enum import IntEnum

from django.db.models import OuterRef, Subquery

from games import registry
from games.models import Game, GameQuerySet, Guess, Player
from games.models.preferences import PREFERENCE_NAMES
from games.moves.saving import save_changes, save_state
from games.moves.starting import ready_to_set_aside
from games.rules import play
from games.rules.presets import NEWCOMER
from games.rules.state import Outcome

# What a new account has from its guest, and no later guest changes.
KEPT_BY_AN_ACCOUNT = (
    "quick_fill",
    "face",
    "animal",
    "on_leaderboards",
    "beginner_games",
    "tips_seen",
)
NEVER = datetime.max.replace(tzinfo=UTC)


class Progress(IntEnum):
    """How much a player would miss a game if it were taken off the board."""

    NONE = 0
    RULES_CHOSEN = 1
    TOUCHED = 2  # pegs placed, help taken, or names typed
    PLAYED = 3  # a guess, in this game or an earlier one of its series


def take_after(*, guest: Player, into: Player) -> None:
    save_changes(into, {name: getattr(guest, name) for name in KEPT_BY_AN_ACCOUNT})


def merge_games(*, guest: Player, into: Player) -> Game | None:
    """Give a player a guest's games and preferences.

    Of the two games on the board, the one that has come further goes on, or else the guest's. The
    other is set aside, and returned, unless nobody has touched it.
    """
    own, brought = map(ready_to_set_aside, (into, guest))
    goes_on, other = (own, brought) if _how_far(own) > _how_far(brought) else (brought, own)
    set_aside = other if _progress(other) >= Progress.TOUCHED else None
    if not set_aside:
        save_state(other, play.leave(other.state))
    save_changes(other, {"is_current": False})
    is_fresh = not goes_on.state.over and _progress(goes_on) < Progress.TOUCHED
    if is_fresh and goes_on.kind.is_ranked and into.has_public_name:
        save_changes(
            goes_on, {"ranked": True}
        )  # It will be played under that name, from its first peg.

    move_games(Game.objects.of(guest), into=into)
    chosen = {name: getattr(guest, name) for name in {*PREFERENCE_NAMES} - {*KEPT_BY_AN_ACCOUNT}}
    defaults = Player()
    save_changes(into, {name: v for name, v in chosen.items() if v != getattr(defaults, name)})
    return set_aside


def move_games(games: GameQuerySet, *, into: Player) -> None:
    """Of two tries at one secret, the one that began first counts."""
    helped, second_tries, dropped = [], [], []
    for pair in _double_tries(games, into):
        counted, spare = sorted(pair, key=lambda game: (_began(game), -game.draft_stamp))
        if _began(spare) < (counted.ended_at or NEVER):
            helped.append(counted.pk)
        if spare.ended_at or spare.rows_used:
            _end(spare, hide_secret=counted.ended_at is None)
            second_tries.append(spare.pk)
        else:
            dropped.append(spare.pk)
    Game.objects.filter(pk__in=helped).update(helped=True)
    Game.objects.filter(pk__in=second_tries).update(second_try=True)
    Game.objects.filter(pk__in=dropped).delete()
    games.update(player=into)


def _double_tries(games: GameQuerySet, into: Player) -> Iterator[tuple[Game, Game]]:
    first_row = Guess.objects.filter(game=OuterRef("pk"), row=1).values("made_at")
    tries = Game.objects.annotate(first_row_at=Subquery(first_row))
    for shared_by in dict.fromkeys(kind.shared_by for kind in registry.kinds.values()):
        if shared_by is None:
            continue
        brought = games.counted().filter(**{f"{shared_by}__isnull": False})
        ids = dict(brought.values_list(shared_by, "pk"))
        own = Game.objects.of(into).counted().filter(**{f"{shared_by}__in": ids})
        twin_of = {pk: ids[shared] for pk, shared in own.values_list("pk", shared_by)}
        found = tries.in_bulk([*twin_of, *twin_of.values()])
        for own_id, brought_id in twin_of.items():
            yield found[own_id], found[brought_id]


def _began(game: Game) -> datetime:
    """When a try first showed a hint, help or the secret. The time of help is not stored."""
    if game.helped:
        return game.started_at
    return game.first_row_at or game.ended_at or NEVER  # type: ignore[attr-defined]


def _end(spare: Game, *, hide_secret: bool) -> None:
    """A finished game shows its secret, so one whose secret is still in play must forget it."""
    if spare.ended_at is None:
        state = play.end(spare.state, Outcome.ABANDONED)
        save_state(spare, replace(state, secret=()) if hide_secret else state)


def _how_far(game: Game) -> tuple[Progress, int]:
    """A series has come as far as all the rows of its games."""
    progress = _progress(game)
    if progress < Progress.PLAYED:
        return progress, 0
    earlier = game.kind.earlier_games(game)
    return progress, len(game.state.guesses) + sum(one.rows_used for one in earlier)


def _progress(game: Game) -> Progress:
    state = game.state
    if not state.over:
        if state.has_rows_to_lose or game.kind.earlier_games(game):
            return Progress.PLAYED
        if game.is_started:
            return Progress.TOUCHED
    return Progress.NONE if game.rules == NEWCOMER.rules else Progress.RULES_CHOSEN
