"""How a room hears of the moves on its boards. `Kind.referee` names these classes."""

from contextlib import suppress

from django.db.models import Q
from django.utils import timezone

from games.models import Game
from games.modes.rooms import computers, errors, moves, rounds
from games.modes.rooms.locks import changing
from games.modes.rooms.models import CLOSES_AFTER, Entry, Room, Stage, round_of
from games.moves.referee import Referee
from games.rules import Refusal, Row
from games.rules.codemaker import as_secret


class RoundReferee(Referee):
    def catch_up(self, game: Game) -> bool:
        now = timezone.now()
        due = Q(round__deadline__lte=now) | Q(last_move_at__lte=now - CLOSES_AFTER)
        room = Room.objects.filter(due, round__ended_at=None, **self.tie(game)).first()
        return room is not None and moves.catch_up(room)

    def tie(self, game: Game) -> dict[str, object]:
        return {"round__entries__game": game.pk}

    def take_move(self, game: Game) -> None:
        entry = Entry.objects.select_related("round").filter(game=game).first()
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
    def tie(self, game: Game) -> dict[str, object]:
        return {"round__draft": game.pk}

    def expect_secret(self, game: Game, pegs: Row) -> None:
        if not game.ended_at and (played := round_of(game)):
            with suppress(Refusal):
                computers.think_ahead(played.room, as_secret(pegs, game.rules))

    def take_move(self, game: Game) -> None:
        played = round_of(game) if game.secret else None
        if played and played.starts_at is None:
            with changing(played.room_id) as room:
                room.round = played
                rounds.begin(room, played, game.state.secret)
