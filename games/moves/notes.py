"""What a player notes for themselves, and which tips they have been given."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from django.db import transaction

from games.models import Game, Player
from games.moves.locks import lock_game, lock_player
from games.moves.saving import save_changes
from games.rules import errors
from games.rules.codes import write_peg

COLOUR_MARKS = ("out", "in")
PEG_MARKS = ("right", "wrong")
GRID_MARKS = ("out",)
TIPS = ("copy", "drag", "lock")

Notes: TypeAlias = dict[str, Any]  # for each spot, its mark and stamp


@dataclass(frozen=True, slots=True, kw_only=True)
class Note:
    """The mark for a colour, a played peg, or a colour in one hole. No stamp counts as newest."""

    mark: str  # empty for none
    colour: int | None = None
    row: int = 0
    hole: int = 0
    stamp: int | None = None

    @property
    def spot(self) -> str:
        if self.colour is None:
            return f"{self.row}:{self.hole}"
        return write_peg(self.colour) + (f"@{self.hole}" if self.hole else "")


def mark_in(notes: Notes, note: Note) -> str:
    """The mark that the spot of this note has now."""
    return str(notes.get(note.spot, ("", 0))[0])


def marks_of(notes: Notes) -> dict[str, str]:
    """For each spot that has a mark, that mark without its stamp."""
    return {spot: mark for spot, (mark, _stamp) in notes.items() if mark}


def with_notes(notes: Notes, *added: Note) -> Notes:
    """Each spot has its own stamp, so two tabs lose none of each other's marks."""
    for note in added:
        _mark, last = notes.get(note.spot, ("", 0))
        stamp = last + 1 if note.stamp is None else note.stamp
        if stamp > last:
            notes = {**notes, note.spot: [note.mark, stamp]}
    return notes


@transaction.atomic
def make_note(*, game: Game, note: Note) -> Game:
    game = lock_game(game)
    if not game.kind.player_guesses:
        raise errors.ComputersTurn
    if note.row > game.rows_used:
        raise errors.RowNotReached(row=game.rows_used + 1)
    save_changes(game, {"notes": with_notes(game.notes, note)})
    return game


@transaction.atomic
def see_tip(*, player: Player, tip: str) -> Player:
    player = lock_player(player)
    save_changes(player, {"tips_seen": " ".join(sorted({*player.tips_seen.split(), tip}))})
    return player
