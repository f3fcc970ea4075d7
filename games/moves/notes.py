"""What a player notes for themselves, and which tips they have been given."""

from dataclasses import dataclass

from django.db import transaction

from games.models import Game, Player
from games.moves.locks import lock_game, lock_player
from games.moves.saving import update
from games.rules import errors
from games.rules.codes import write_peg

COLOUR_MARKS = ("out", "in")
PEG_MARKS = ("right", "wrong")
TIPS = ("copy", "drag", "lock")


@dataclass(frozen=True, slots=True, kw_only=True)
class Note:
    """The mark that a colour, or else a played peg, is to have. No stamp counts as the newest."""

    mark: str  # empty for none
    colour: int | None = None
    row: int = 0
    hole: int = 0
    stamp: int | None = None

    @property
    def spot(self) -> str:
        return f"{self.row}:{self.hole}" if self.colour is None else write_peg(self.colour)


@transaction.atomic
def make_note(*, game: Game, note: Note) -> Game:
    """Each spot has its own stamp, so two tabs lose none of each other's marks."""
    game = lock_game(game)
    if not game.traits.player_guesses:
        raise errors.ComputersTurn
    if note.row > game.rows_used:
        raise errors.RowNotReached(row=game.rows_used + 1)
    _mark, last = game.notes.get(note.spot, ("", 0))
    stamp = last + 1 if note.stamp is None else note.stamp
    if stamp > last:
        update(game, {"notes": {**game.notes, note.spot: [note.mark, stamp]}})
    return game


@transaction.atomic
def see_tip(*, player: Player, tip: str) -> Player:
    player = lock_player(player)
    update(player, {"tips_seen": " ".join(sorted({*player.tips_seen.split(), tip}))})
    return player
