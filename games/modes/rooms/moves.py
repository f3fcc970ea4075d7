"""Starting and ending rounds, and closing and deleting rooms.

A move that takes a `step` does nothing unless the room is still at the step that its page showed.
"""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.full_disk import saved_if_possible
from games.modes.rooms import computers, errors, pace, rounds
from games.modes.rooms.locks import (
    changing,
    require_host,
    require_leader,
    seat_in,
    unless_deleted,
)
from games.modes.rooms.models import (
    KEPT_FOR,
    QUIET_AFTER,
    SOLO_KEPT_FOR,
    Room,
    RoomQuerySet,
    Round,
    Seat,
    Stage,
    Way,
)
from games.modes.rooms.team import rival, turns
from games.rules import Rules
from games.rules.codes import draw_secret
from games.rules.race import End

LONGEST_DOWNTIME = timedelta(minutes=10)  # after which a round's clock stays run out
LEFT_AFTER_DOWNTIME = timedelta(seconds=75)  # a minute, once the pages have found the site again


def catch_up(room: Room) -> bool:
    """Close a round whose time is up, as of that moment, and show the computers' rows.

    Returns whether either was due.
    """
    if not is_behind(room):
        return False
    with saved_if_possible(), unless_deleted(), transaction.atomic():
        # All of its pages ask at that moment, and only the first should make news.
        if is_behind(Room.objects.select_for_update().get(pk=room.pk)):
            with changing(room.pk, is_a_move=False, changes_layout=False) as room:
                rounds.close_if_overdue(room)
                if played := room.unfinished_round:
                    pace.show_rows(room, played, until=timezone.now())
    return True


def is_behind(room: Room) -> bool:
    """Whether `catch_up` has something to do."""
    return room.overdue_since is not None or room.is_a_computer_row_due


def start_round(*, seat: Seat, step: int) -> None:
    """The first of a match, the next, or after the last the first of another."""

    def is_due(room: Room) -> bool:
        require_leader(room, seat)
        return room.step == step and not room.unfinished_round

    if not is_due(seat.room):
        return
    secret = draw_secret(seat.room.rules)
    computer_games = (
        computers.play_in_advance(seat.room, secret) if seat.room.way == Way.RACE else {}
    )
    teams_rival = rival.play_in_advance(seat.room, secret) if seat.room.way == Way.TEAM else None
    with changing(seat.room_id) as room:
        if not is_due(room):
            return
        room.seats.filter(pk=seat.pk).update(seen_at=timezone.now())
        if room.stage in (Stage.LOBBY, Stage.PODIUM):
            rounds.start_match(room)
        played = rounds.next_round(room)
        if teams_rival:
            rounds.begin_together(room, played, secret, teams_rival)
        elif room.way == Way.RACE:
            rounds.begin(room, played, secret, computer_games)
        else:
            rounds.ask_for_a_secret(room, played)


def draw_the_secret(*, seat: Seat, step: int) -> None:
    """For a codemaker who asks for that, or who is away."""

    def is_due(room: Room) -> bool:
        if room.round and room.round.codemaker_id == seat_in(room, seat).pk:
            return room.step == step and room.stage is Stage.PLACING
        return _may_stand_in(room, seat, step)

    if not is_due(seat.room):
        return
    secret = draw_secret(seat.room.rules)
    computer_games = computers.play_in_advance(seat.room, secret)
    with changing(seat.room_id) as room:
        if is_due(room) and room.round:
            rounds.begin(room, room.round, secret, computer_games)


def pass_the_turn(*, seat: Seat, step: int) -> None:
    """Nobody loses a turn: it comes again, or with nobody to pass it to, the computer takes it."""
    with changing(seat.room_id) as room:
        if not (_may_stand_in(room, seat, step) and room.round):
            return
        if following := rounds.next_in_turn(room).present().first():
            rounds.ask_for_a_secret(room, room.round, following)
            return
    draw_the_secret(seat=seat, step=step)


def _may_stand_in(room: Room, seat: Seat, step: int) -> bool:
    require_leader(room, seat)
    is_due = room.step == step and room.stage is Stage.PLACING
    if is_due and not room.waits_for_an_absent_codemaker:
        raise errors.CodemakerIsHere
    return is_due


def end_round(*, seat: Seat, step: int) -> None:
    with changing(seat.room_id) as room:
        require_leader(room, seat)
        rounds.close_if_overdue(room)
        if room.step == step and (played := room.unfinished_round):
            rounds.end_by_hand(room, played, seat)


def choose_game(
    *,
    seat: Seat,
    rules: Rules,
    way: str,
    rounds_wanted: int,
    games_for_two: int,
    clock: str,
    host_chooses: bool = False,
) -> None:
    """Any change but of the clock, or of who chooses a team's rows, starts the match afresh."""
    with changing(seat.room_id) as room:
        require_host(room, seat)
        wanted = rules.key, way, rounds_wanted, games_for_two
        is_another_game = wanted != (
            room.rules_key,
            room.way,
            room.rounds_wanted,
            room.games_for_two,
        )
        if room.unfinished_round and (is_another_game or clock != room.clock):
            raise errors.RoundIsOn
        room.rules_key, room.way, room.rounds_wanted, room.games_for_two = wanted
        room.clock, room.host_chooses = clock, host_chooses
        turns.keep_a_chooser(room)
        if is_another_game:
            rounds.back_to_lobby(room)


def close_room(room_id: int) -> None:
    """To all who have no seat. The games that are still being played count for nothing."""
    with changing(room_id, is_a_move=False) as room:
        room.is_closed = True
        room.claims.all().delete()
        _stop(room, cause=End.STOPPED, is_void=True)


def open_again(*, seat: Seat) -> None:
    """A match of an earlier day makes way for the lobby, where everyone can see how to join."""
    with changing(seat.room_id) as room:
        require_host(room, seat)
        if not room.is_closed:
            return
        room.is_closed = room.is_locked = False
        ended_at = room.round.ended_at if room.round else None
        if ended_at and timezone.now() - ended_at >= QUIET_AFTER:
            rounds.back_to_lobby(room)


@transaction.atomic
def delete_room(*, seat: Seat) -> None:
    for room in Room.objects.select_for_update().filter(pk=seat.room_id):
        require_host(room, seat)
        _stop(room, cause=End.STOPPED, is_void=True)
        room.delete()


def make_up_for_downtime() -> None:
    """For when the site starts: nobody could play or be seen while it was down."""
    now = timezone.now()
    recently, enough = now - LONGEST_DOWNTIME, now + LEFT_AFTER_DOWNTIME
    running_out = Round.objects.filter(
        ended_at=None, is_clock_stopped=False, deadline__range=(recently, enough)
    )
    with saved_if_possible():
        Seat.objects.people().filter(is_away=False, seen_at__gte=recently).update(seen_at=now)
    for room_id in list(running_out.values_list("room", flat=True)):
        with saved_if_possible(), changing(room_id, is_a_move=False):
            running_out.filter(room=room_id).update(deadline=enough)


def prune() -> None:
    """End the rounds that were left open, and delete old rooms. Players keep their games."""
    left_open = Room.objects.filter(round__isnull=False, round__ended_at=None).with_its_state()
    for room in list(left_open):
        catch_up(room)
    delete_rooms(Room.objects.unused_for(KEPT_FOR))
    delete_rooms(Room.objects.filter(is_solo=True).unused_for(SOLO_KEPT_FOR))


def delete_rooms(rooms: RoomQuerySet) -> None:
    """Those that are still among them once they are locked."""
    for room_id in list(rooms.values_list("pk", flat=True)):
        # `delete()` alone would take the seats before the room, against the order of the locks.
        with transaction.atomic():
            for room in rooms.select_for_update().filter(pk=room_id):
                _stop(room, cause=End.LEFT)
                room.delete()


def _stop(room: Room, *, cause: End, is_void: bool = False) -> None:
    rounds.close_if_overdue(room)
    if played := room.unfinished_round:
        rounds.close(room, played, at=timezone.now(), cause=cause, is_void=is_void)
