"""How a room hears of the moves on its boards. `Kind.referee` names these classes."""

from contextlib import suppress

from django.db.models import QuerySet

from games.models import Game, prepared
from games.modes.rooms import computers, errors, moves, rounds
from games.modes.rooms.locks import changing
from games.modes.rooms.models import Entry, Stage, round_of
from games.moves.referee import Referee
from games.rules import Refusal, Row
from games.rules.codemaker import as_secret
from games.rules.race import End

CUT_SHORT = (End.TIME_UP, End.STOPPED, End.CONCEDED)


@prepared.Prepared
def _entry_of() -> QuerySet[Entry]:
    return Entry.objects.select_related("round").filter(game=prepared.uuid("game"))


class RoundReferee(Referee):
    def catch_up(self, game: Game) -> bool:
        played = round_of(game)
        if played is None or played.pk != played.room.round_id:
            return False
        played.room.round = played
        return moves.catch_up(played.room)

    def expect_pegs(self, game: Game) -> None:
        is_untouched = not (game.rows_used or game.hand_stamp)
        if is_untouched and (played := round_of(game)) and played.times_left().countdown:
            raise errors.NotStartedYet

    def refuse_late_row(self, game: Game, row: int) -> None:
        """It is noted, since the board that sent it may be closed by now."""
        entry = _entry_of.first(game=game.pk)
        if entry is None or entry.end not in CUT_SHORT or row <= entry.rows_shown:
            return
        if not entry.had_a_late_row:
            with changing(entry.round.room_id, is_a_move=False):
                Entry.objects.filter(pk=entry.pk).update(had_a_late_row=True)
        raise errors.TimeIsUp if entry.end == End.TIME_UP else errors.RoundWasOver

    def take_move(self, game: Game) -> None:
        entry = _entry_of.first(game=game.pk)
        if entry is None or entry.end or (entry.rows_shown == game.rows_used and not game.ended_at):
            return
        with changing(entry.round.room_id, changes_layout=False) as room:
            room.round = entry.round
            if room.overdue_since:
                raise errors.TimeIsUp
            if room.stage is Stage.COUNTDOWN:
                raise errors.NotStartedYet
            rounds.take_rows(room, entry.round, entry, game)


class DraftReferee(RoundReferee):
    def __init__(self) -> None:
        self.computer_games: computers.GamesBySeat = {}

    def expect_secret(self, game: Game, pegs: Row) -> None:
        if not game.ended_at and (played := round_of(game)):
            with suppress(Refusal):
                self.computer_games = computers.play_in_advance(
                    played.room, as_secret(pegs, game.rules)
                )

    def take_move(self, game: Game) -> None:
        played = round_of(game) if game.secret else None
        if played and played.starts_at is None:
            with changing(played.room_id) as room:
                room.round = played
                rounds.begin(room, played, game.state.secret, self.computer_games)
