"""How a round begins, goes on and ends. The caller holds the room's lock, and saves the room."""

from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import F, QuerySet, Sum
from django.utils import timezone

from games import kinds, moves
from games.models import Game, prepared
from games.modes.rooms import errors, standings
from games.modes.rooms.computers import GamesBySeat
from games.modes.rooms.models import (
    COUNTDOWN,
    LAST_CALL,
    MOST_TAKING_TURNS,
    Clock,
    Entry,
    Room,
    Round,
    Seat,
    Way,
    read_turns,
    write_turns,
)
from games.rules import Code, race, read_code, write_row
from games.rules.codes import open_row
from games.rules.race import End
from games.rules.state import Outcome, Phase
from games.signals import game_ended

_ENDS = {Outcome.WON: End.SOLVED, Outcome.LOST: End.OUT_OF_ROWS, Outcome.GAVE_UP: End.GAVE_UP}
_MINUTES: dict[str, int] = {Clock.TWO_MINUTES: 2, Clock.FIVE_MINUTES: 5}


def start_match(room: Room) -> None:
    people = room.seats.people()
    count = people.count()
    if room.way == Way.TURNS and count > MOST_TAKING_TURNS:
        raise errors.TooManyPeople(most=MOST_TAKING_TURNS)
    back_to_lobby(room)
    room.length = room.rounds_wanted
    room.is_for_two = room.way == Way.TURNS and room.seats.seated().count() == 2
    if room.way == Way.TURNS:
        turns = room.games_for_two // 2 if room.is_for_two else 1
        people.update(turns_left=turns)
        room.length = turns * count


def back_to_lobby(room: Room) -> None:
    room.match += room.round is not None
    room.round, room.is_match_over = None, False
    room.step += 1
    room.seats.update(is_in_match=True, turns_left=0)


def next_round(room: Room) -> Round:
    if room.way != Way.RACE and room.seats.people_in_match().count() < 2:
        raise errors.TooFewPeople
    number = room.round.number + 1 if room.round else 1
    room.round = room.rounds.create(match=room.match, number=number, rules_key=room.rules_key)
    return room.round


def ask_for_a_secret(room: Room, played: Round) -> None:
    """Hand the round to its next codemaker. With none, or nobody to guess, it is not played."""
    _drop_draft(played)
    room.step += 1
    people = room.seats.people_in_match()
    in_turn = people.filter(turns_left__gt=0).order_by("-turns_left", "seated_at", "pk")
    codemaker = in_turn.first() if room.way == Way.TURNS else room.host
    if codemaker is None or codemaker.player is None or people.count() < 2:
        _call_off(room, played)
        return
    Seat.objects.filter(pk=codemaker.pk, turns_left__gt=0).update(turns_left=F("turns_left") - 1)
    state = kinds.ROOM_DRAFT.start(played.rules)
    played.draft = moves.create_game(player=codemaker.player, kind=kinds.ROOM_DRAFT, state=state)
    played.codemaker = codemaker
    played.save()
    update_match(room)


def begin(room: Room, played: Round, secret: Code, computer_games: GamesBySeat) -> None:
    """The countdown starts. A computer player with no game in `computer_games` waits a round."""
    _drop_draft(played)
    room.step += 1
    played.secret, played.starts_at = write_row(secret), timezone.now() + COUNTDOWN
    if minutes := _MINUTES.get(room.clock):
        played.deadline = played.starts_at + timedelta(minutes=minutes)
    played.save()
    codemaker = played.codemaker_id or 0
    room.seats.filter(pk=codemaker).update(knows=played)
    seats = room.seats.seated().filter(is_in_match=True).exclude(pk=codemaker)
    create_boards(room, played, *seats.filter(strength="").select_related("player"))
    for seat in seats.filter(pk__in=computer_games):
        rows = write_turns(computer_games[seat.pk])
        played.entries.create(seat=seat, rows=rows, version=room.version)
    end_if_finished(room, played)


def create_boards(room: Room, played: Round, *seats: Seat) -> None:
    """Give people their boards. No player is locked: no other write can touch these games."""
    games = {}
    for seat in seats:
        if seat.player:
            rules = replace(played.rules, aligned=played.rules.aligned or seat.has_aligned_hints)
            state = kinds.ROOM.start(rules, read_code(played.secret, rules))
            games[seat] = Game.new(player=seat.player, kind=kinds.ROOM, state=state)
    Game.objects.bulk_create(games.values())
    Entry.objects.bulk_create(
        Entry(round=played, seat=seat, game=game, version=room.version)
        for seat, game in games.items()
    )


def take_rows(room: Room, played: Round, entry: Entry, game: Game) -> None:
    state = game.state
    entry.rows, entry.rows_shown = write_turns(state.turns), len(state.turns)
    entry.version = room.version
    if state.outcome:
        entry.end, entry.ended_at = _ENDS.get(state.outcome, End.GAVE_UP), game.ended_at
    entry.save(update_fields=["rows", "rows_shown", "version", "end", "ended_at"])
    if entry.end == End.SOLVED:
        Seat.objects.filter(pk=entry.seat_id).update(knows=played)
    _show_computers_rows(room, played, up_to=entry.rows_shown)
    if entry.end:
        end_if_finished(room, played)


def end_if_finished(room: Room, played: Round) -> None:
    """Close the round if its people have finished or left. If half have, start the last call."""
    stored = played.entries.filter(seat__strength="").values_list("rows_shown", "end")
    people = [race.Run(rows, End(end) if end else None) for rows, end in stored]
    if race.is_over(people):
        close(room, played, at=timezone.now(), cause=End.STOPPED)
    elif room.clock == Clock.LAST_CALL and not played.deadline and race.is_last_call(people):
        played.deadline = timezone.now() + LAST_CALL
        played.save()


def close_if_overdue(room: Room) -> None:
    if (due := room.overdue_since) and room.round:
        close(room, room.round, at=due, cause=End.TIME_UP)


def close(room: Room, played: Round, *, at: datetime, cause: End) -> None:
    if played.starts_at is None:
        _call_off(room, played)
        return
    _show_computers_rows(room, played, up_to=played.rules.rows)
    cut_off(room, played.entries.all(), at=at, cause=cause)
    entries, rows = list(played.entries.all()), played.rules.rows
    earned = {one.pk: 0 if room.is_for_two else race.points(one.run, rows=rows) for one in entries}
    for points in set(earned.values()) - {0}:
        alike = [pk for pk in earned if earned[pk] == points]
        Entry.objects.filter(pk__in=alike).update(points=points)
    if room.way == Way.TURNS:
        runs = [entry.run for entry in entries]
        played.codemakers_points = race.codemakers_points(runs, rows=rows)
    played.ended_at = at
    played.save()
    room.step += 1
    room.layout += 1
    update_match(room)


def cut_off(room: Room, entries: QuerySet[Entry], *, at: datetime, cause: End) -> None:
    """Those of them that are unfinished are lost."""
    unfinished = entries.filter(end="")
    games = list(unfinished.exclude(game=None).values_list("game", flat=True))
    unfinished.update(end=cause, ended_at=at, version=room.version)
    outcome = Outcome.ABANDONED if cause is End.LEFT else Outcome.LOST
    _end_games(games, outcome, at)


def update_match(room: Room) -> None:
    """Shorten the match by the turns of those who have left, and end it after its last round."""
    played = room.round
    if played is None or room.is_match_over:
        return
    if room.way == Way.TURNS:
        people = room.seats.people_in_match()
        to_come = people.aggregate(turns=Sum("turns_left", default=0))["turns"]
        room.length = played.number + (to_come if people.count() >= 2 else 0)
    if played.ended_at and played.number >= room.length:
        room.is_match_over = True
        winners = [row.seat.pk for row in standings.of_match(room) if row.place == 1 and row.points]
        room.seats.filter(pk__in=winners).update(matches_won=F("matches_won") + 1)


@prepared.Prepared
def _computers_behind() -> QuerySet[Entry]:
    entries = Entry.objects.filter(round=prepared.number("round"), end="")
    return entries.filter(rows_shown__lt=prepared.number("rows")).exclude(seat__strength="")


def _show_computers_rows(room: Room, played: Round, *, up_to: int) -> None:
    behind = _computers_behind(round=played.pk, rows=up_to)
    for entry in behind:
        count = len(entry.rows.split())
        entry.rows_shown, entry.version = min(up_to, count), room.version
        if entry.rows_shown == count:
            is_solved = read_turns(entry.rows, played.rules)[-1].score.black == played.rules.pegs
            entry.end = End.SOLVED if is_solved else End.OUT_OF_ROWS
    Entry.objects.bulk_update(behind, ["rows_shown", "version", "end"])


def _call_off(room: Room, played: Round) -> None:
    _drop_draft(played)
    played.delete()
    room.round = room.rounds.filter(match=room.match).order_by("number").last()
    room.step += 1
    room.layout += 1
    update_match(room)


def _drop_draft(played: Round) -> None:
    """One that is not confirmed. Its board then leads back to the room."""
    if played.draft_id:
        _end_games([played.draft_id], Outcome.UNPLAYED, timezone.now())


def _end_games(ids: list[UUID], outcome: Outcome, at: datetime) -> None:
    """In one statement, since there may be forty."""
    games = list(Game.objects.unfinished().filter(pk__in=ids))
    if not games:
        return
    blank = write_row(open_row(games[0].rules))
    columns = {
        **{"phase": Phase.OVER.value, "outcome": outcome.value, "ended_at": at},
        **{"shield_open": True, "hand_pegs": blank, "hand_pinned": blank, "hand_stamp": 0},
    }
    Game.objects.filter(pk__in=[game.pk for game in games]).update(**columns)
    for game in games:
        game.note_stored(**columns)
        game_ended.send(sender=Game, game=game)
