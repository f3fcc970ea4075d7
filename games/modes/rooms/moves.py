"""Starting and ending rounds, and closing rooms.

A move that takes a `step` does nothing unless the room is still at the step that its page showed.
"""

from django.db import transaction
from django.utils import timezone

from games.modes.rooms import computers, errors, rounds
from games.modes.rooms.locks import changing, require_host, require_leader, seat_in
from games.modes.rooms.models import KEPT_FOR, Room, Seat, Stage, Way
from games.rules import Rules
from games.rules.codes import draw_secret
from games.rules.race import End


def catch_up(room: Room) -> bool:
    """Close a round whose time is up, as of that moment. Returns whether the room has changed."""
    if room.overdue_since is None:
        return False
    with changing(room.pk, is_a_move=False) as room:
        rounds.close_if_overdue(room)
    return True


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
    with changing(seat.room_id) as room:
        if not is_due(room):
            return
        if room.stage in (Stage.LOBBY, Stage.PODIUM):
            rounds.start_match(room)
        played = rounds.next_round(room)
        if room.way == Way.RACE:
            rounds.begin(room, played, secret, computer_games)
        else:
            rounds.ask_for_a_secret(room, played)


def draw_the_secret(*, seat: Seat, step: int) -> None:
    """In place of the codemaker, who may ask for that too."""

    def is_due(room: Room) -> bool:
        if not (room.round and room.round.codemaker_id == seat_in(room, seat).pk):
            require_leader(room, seat)
        return room.step == step and room.stage is Stage.PLACING

    if not is_due(seat.room):
        return
    secret = draw_secret(seat.room.rules)
    computer_games = computers.play_in_advance(seat.room, secret)
    with changing(seat.room_id) as room:
        if is_due(room) and room.round:
            rounds.begin(room, room.round, secret, computer_games)


def pass_the_turn(*, seat: Seat, step: int) -> None:
    with changing(seat.room_id) as room:
        require_leader(room, seat)
        is_awaited = room.stage is Stage.PLACING and room.way == Way.TURNS
        if room.step == step and is_awaited and room.round:
            rounds.ask_for_a_secret(room, room.round)


def end_round(*, seat: Seat, step: int) -> None:
    with changing(seat.room_id) as room:
        require_leader(room, seat)
        rounds.close_if_overdue(room)
        if room.step == step and (played := room.unfinished_round):
            rounds.close(room, played, at=timezone.now(), cause=End.STOPPED)


def choose_game(
    *, seat: Seat, rules: Rules, way: str, rounds_wanted: int, games_for_two: int, clock: str
) -> None:
    """Any change but of the clock starts the match afresh."""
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
        room.clock = clock
        if is_another_game:
            rounds.back_to_lobby(room)


def close_room(room_id: int) -> None:
    with changing(room_id, is_a_move=False) as room:
        rounds.close_if_overdue(room)
        if played := room.unfinished_round:
            rounds.close(room, played, at=timezone.now(), cause=End.STOPPED)
        room.is_closed = True


def prune() -> None:
    """End the rounds that were left open, and delete old rooms. Players keep their games."""
    now = timezone.now()
    left_open = Room.objects.filter(round__isnull=False, round__ended_at=None).with_its_state()
    for room in list(left_open):
        catch_up(room)
    old = Room.objects.filter(last_move_at__lt=now - KEPT_FOR)
    for room_id in list(old.values_list("pk", flat=True)):
        # `delete()` alone would take the seats before the room, against the order of the locks.
        with transaction.atomic():
            for room in old.select_for_update().filter(pk=room_id):
                room.delete()
