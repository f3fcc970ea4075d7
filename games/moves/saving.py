"""Storing what a move has changed."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db import connection
from django.db.models import F
from django.utils import timezone

from games.kind import Kind
from games.models import Game, Guess, Hint, Player
from games.rules import write_row
from games.rules.play import Placement
from games.rules.state import Phase, State
from games.signals import game_ended


def create_game(*, player: Player, kind: Kind, state: State, **fields: object) -> Game:
    """Store a new game in the state that `kind.start` gave. The caller holds the player's lock."""
    game = Game.new(player=player, kind=kind, state=state, **fields)
    game.save(force_insert=True)
    if state.unscored:
        Guess.objects.create(game=game, row=1, pegs=write_row(state.unscored))
    return game


def save_placement(game: Game, placement: Placement) -> bool:
    """Store the usual placement, a newer one of the row being guessed, in one statement.

    Four moves in five are such, and this spares them the lock and a second read of the game.
    For any other placement it stores nothing, and the rules have to be asked.
    """
    if not (placement.stamp and game.player.pk):
        return False
    turn = {"phase": Phase.GUESSING.value, "rows_used": placement.row - 1}
    draft = {
        "draft_pegs": write_row(placement.pegs),
        "draft_locked": write_row(placement.locked),
        "draft_pins": "",
        "draft_stamp": placement.stamp,
    }
    with_an_older_draft = Game.objects.filter(
        pk=game.pk, player=game.player_id, draft_stamp__lt=placement.stamp, **turn
    )
    with _without_waiting_for_the_disk():
        if not with_an_older_draft.update(**draft):
            return False
    game.note_stored(**turn, **draft)
    return True


@contextmanager
def _without_waiting_for_the_disk() -> Iterator[None]:
    """SQLite has one writer, so on a slow disk a class's pegs would all queue for their syncs.

    A power cut may lose what is saved so, until the next move of anyone's that does wait.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA synchronous").fetchone()
        cursor.execute("PRAGMA synchronous=NORMAL")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA synchronous={usual}")


def save_state(game: Game, state: State) -> None:
    """Store how it differs from the game's own. The caller holds the locks."""
    before, game.state = game.state, state
    added = {
        row: Guess.objects.create(game=game, row=row, pegs=write_row(guess))
        for row, guess in enumerate(state.guesses, start=1)
        if row > len(before.guesses)
    }
    for row, turn in enumerate(state.turns, start=1):
        if row > len(before.turns):
            Hint.objects.create(
                guess=added.get(row) or game.guesses.get(row=row),
                pins="".join(turn.pins),
                by_person=turn.by_person,
                **turn.score._asdict(),
            )
    if len(state.turns) < len(before.turns):  # An answer to the computer is taken back.
        game.guesses.filter(row__gt=len(state.guesses)).delete()
        Hint.objects.filter(guess__game=game, guess__row=len(state.guesses)).delete()

    if state.over and not before.over:
        save_changes(game, {**Game.columns(state), "ended_at": timezone.now()})
        was_a_game = state.turns and not state.computer_guesses and game.kind.is_in_history
        if game.player.beginner_games and was_a_game:
            beginner = Player.objects.filter(pk=game.player_id, beginner_games__gt=0)
            beginner.update(beginner_games=F("beginner_games") - 1)
        game_ended.send(sender=Game, game=game)
    elif before.over and not state.over:  # The answer that ended the computer's game, likewise.
        save_changes(game, {**Game.columns(state), "ended_at": None})
    else:
        save_changes(game, Game.columns(state))


def save_changes(row: Player | Game, values: Mapping[str, object]) -> None:
    """Save the values that differ, and make no query if none does."""
    changed = [name for name, value in values.items() if getattr(row, name) != value]
    for name in changed:
        setattr(row, name, values[name])
    row.save(update_fields=changed)
