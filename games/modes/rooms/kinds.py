"""How a room hears of the moves on its boards."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.kind import Kind
from games.models import Game
from games.modes.rooms import computers, errors, moves, rounds
from games.modes.rooms.locks import changing, changing_locked, lock_room_of
from games.modes.rooms.models import (
    CODEMAKERS_GAME,
    SEATS_GAME,
    Room,
    Round,
    RoundEntry,
    Seat,
    Stage,
    entry_of,
    round_of,
)
from games.modes.rooms.presenter import CodemakerPresenter, RoomPresenter
from games.moves import make_move
from games.rules import Refusal, Row, Rules, codemaker
from games.rules.race import End
from games.rules.state import Outcome, State

CUT_SHORT = (End.TIME_UP, End.STOPPED, End.CONCEDED)


class GameInARoom(Kind):
    template_folder = "games/modes/rooms"
    offers_lessons = False

    def lock_what_is_shared(self, game: Game) -> None:
        lock_room_of(game)


class SeatsGame(GameInARoom):
    name = SEATS_GAME
    label = _("Room")
    presenter = RoomPresenter()
    shared_by = "entry__round"
    counts_in_statistics = True

    def catch_up(self, game: Game) -> bool:
        entry = entry_of(game)
        return entry is not None and _catch_up(entry.round)

    def before_placing(self, game: Game) -> None:
        is_untouched = not (game.own_rows or game.draft_stamp)
        if is_untouched and (played := round_of(game)) and played.times_left().countdown:
            raise errors.NotStartedYet

    def after_refused_row(self, game: Game, row: int) -> None:
        """It is noted, since the board that sent it may be closed by now."""
        entry = entry_of(game)
        if entry is None or entry.end not in CUT_SHORT or row <= game.head_start + entry.rows_shown:
            return
        if not entry.had_a_late_row:
            with changing(entry.round.room_id, is_a_move=False):
                RoundEntry.objects.filter(pk=entry.pk).update(had_a_late_row=True)
        raise errors.TimeIsUp if entry.end == End.TIME_UP else errors.RoundWasOver

    def after_move(self, game: Game) -> None:
        entry = entry_of(game)
        if entry is None or entry.end or (entry.rows_shown == game.own_rows and not game.ended_at):
            return
        with changing_locked(entry.round.room, changes_layout=False) as room:
            room.round = entry.round
            if entry.has_no_clock:
                rounds.close_if_overdue(room)
            if room.overdue_since or entry.round.ended_at:
                raise errors.TimeIsUp
            if room.stage is Stage.COUNTDOWN:
                raise errors.NotStartedYet
            rounds.take_rows(room, entry.round, entry, game)

    def shows_secret(self, game: Game) -> bool:
        """Whoever failed could pass it on, or play it in a second browser, in an open round."""
        if game.outcome == Outcome.WON:
            return True
        played = round_of(game)
        return played is None or played.ended_at is not None

    def hidden_from_admin(self) -> Q:
        in_play = Round.objects.filter(ended_at=None, entries__game=OuterRef("pk"))
        return Q(Exists(in_play), kind_name=self.name)


class CodemakersGame(GameInARoom):
    """The board on which a room's codemaker places the secret."""

    name = CODEMAKERS_GAME
    label = _("Your code")
    presenter = CodemakerPresenter()

    def start(self, rules: Rules) -> State:
        return codemaker.start(rules)

    def catch_up(self, game: Game) -> bool:
        played = round_of(game)
        return played is not None and _catch_up(played)

    def confirm_code(self, game: Game, pegs: Row) -> Game:
        computer_games: computers.GamesBySeat = {}
        if not game.ended_at and (played := round_of(game)):
            with suppress(Refusal):  # It is slow, and so comes before the lock.
                secret = codemaker.as_secret(pegs, game.rules)
                computer_games = computers.play_in_advance(played.room, secret)
        with transaction.atomic():
            game = make_move(game, lambda state: codemaker.send_code(state, pegs))
            played = round_of(game) if game.secret else None
            if played and played.starts_at is None:
                with changing(played.room_id) as room:
                    room.round = played
                    rounds.begin(room, played, game.state.secret, computer_games)
        return game

    def address_of(self, game: Game) -> str:
        if not game.ended_at:
            return super().address_of(game)
        if played := round_of(game):
            return played.room.get_absolute_url()
        # Its turn was passed on, or its round called off, which was a move in that room.
        seats = Seat.objects.seated().filter(player=game.player_id, seated_at__lte=game.started_at)
        room = Room.objects.filter(seats__in=seats).order_by("last_move_at").last()
        return room.get_absolute_url() if room else reverse("games:together")


def _catch_up(played: Round) -> bool:
    if played.pk != played.room.round_id:
        return False
    played.room.round = played
    return moves.catch_up(played.room)
