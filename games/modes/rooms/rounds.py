"""How a round begins, goes on and ends. The caller holds the room's lock, and saves the room."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.db.models import F, OuterRef, QuerySet, Subquery, Sum
from django.utils import timezone

from games import moves, registry
from games.models import Game
from games.modes.rooms import boards, errors, pace, standings, tallies
from games.modes.rooms.computers import GamesBySeat
from games.modes.rooms.models import (
    CODEMAKERS_GAME,
    COUNTDOWN,
    LAST_CALL,
    MOST_TAKING_TURNS,
    Clock,
    Room,
    Round,
    RoundEntry,
    Seat,
    SeatQuerySet,
    TeamRound,
    Way,
    write_turns,
)
from games.modes.rooms.team import rows as team_rows
from games.modes.rooms.team import turns
from games.modes.rooms.team.rival import TeamsRival
from games.rules import Code, race, write_row
from games.rules.misfits import misfit
from games.rules.race import End
from games.rules.state import Outcome

_ENDS = {Outcome.WON: End.SOLVED, Outcome.LOST: End.OUT_OF_ROWS, Outcome.GAVE_UP: End.GAVE_UP}
_MINUTES: dict[str, int] = {Clock.TWO_MINUTES: 2, Clock.FIVE_MINUTES: 5}


def note_who_is_here(room: Room) -> list[Seat]:
    """Brings `is_away` up to date, and returns those who have come back to their seats."""
    people, since = room.seats.people(), timezone.now() - room.away_after
    back = list(people.filter(is_away=True, seen_at__gt=since))
    people.filter(pk__in=[seat.pk for seat in back]).update(is_away=False)
    room.claims.filter(seat__in=back).delete()
    people.filter(is_away=False, seen_at__lte=since).update(is_away=True)
    return back


def start_match(room: Room) -> None:
    back_to_lobby(room)
    room.length, room.is_for_two = room.rounds_wanted, False
    if room.way == Way.TURNS:
        _share_out_the_turns(room)


def _share_out_the_turns(room: Room) -> None:
    note_who_is_here(room)
    here = room.seats.seated().filter(is_away=False)
    people = here.people()
    count = people.count()
    if count > MOST_TAKING_TURNS:
        raise errors.TooManyPeople(most=MOST_TAKING_TURNS)
    room.is_for_two = here.count() == 2
    each = room.games_for_two // 2 if room.is_for_two else 1
    people.update(turns_left=each)
    room.seats.exclude(pk__in=here).update(is_in_match=False)
    room.length = each * count


def back_to_lobby(room: Room) -> None:
    room.match += room.round is not None
    room.round, room.is_match_over = None, False
    room.step += 1
    room.seats.update(is_in_match=True, turns_left=0)


def next_round(room: Room) -> Round:
    if room.has_a_codemaker and room.seats.people_in_match().count() < 2:
        raise errors.TooFewPeople
    number = room.round.number + 1 if room.round else 1
    room.shown_entry = None
    room.round = room.rounds.create(match=room.match, number=number, rules_key=room.rules_key)
    return room.round


def next_in_turn(room: Room) -> SeatQuerySet:
    waiting = room.seats.people_in_match().filter(turns_left__gt=0)
    return waiting.order_by("-turns_left", "seated_at", "pk")


def ask_for_a_secret(room: Room, played: Round, codemaker: Seat | None = None) -> None:
    """Hand the round to its next codemaker. With none, or nobody to guess, it is not played."""
    _drop_codemakers_game(played)
    _give_back_the_turn(room, played)
    room.step += 1
    people = room.seats.people_in_match()
    if codemaker is None:
        due = next_in_turn(room) if room.way == Way.TURNS else people.filter(pk=room.host_id or 0)
        codemaker = due.present().first() or due.first()
    if codemaker is None or codemaker.player is None or people.count() < 2:
        _call_off(room, played)
        return
    Seat.objects.filter(pk=codemaker.pk, turns_left__gt=0).update(turns_left=F("turns_left") - 1)
    kind = registry.kinds[CODEMAKERS_GAME]
    state = kind.start(played.rules)
    played.codemakers_game = moves.create_game(player=codemaker.player, kind=kind, state=state)
    played.codemaker = codemaker
    played.save()
    update_match(room)


def begin(room: Room, played: Round, secret: Code, computer_games: GamesBySeat) -> None:
    """The countdown starts, for those who are here.

    A computer player with no game in `computer_games` waits a round.
    """
    _drop_codemakers_game(played)
    room.step += 1
    played.secret, played.starts_at = write_row(secret), timezone.now() + COUNTDOWN
    if minutes := _MINUTES.get(room.clock):
        played.deadline = played.starts_at + timedelta(minutes=minutes)
    played.save()
    codemaker = played.codemaker_id or 0
    room.seats.filter(pk=codemaker).update(knows=played)
    note_who_is_here(room)
    seats = room.seats.seated().filter(is_in_match=True, is_away=False).exclude(pk=codemaker)
    boards.create(room, played, *seats.filter(strength="").select_related("player"))
    for seat in seats.filter(pk__in=computer_games):
        played.entries.create(
            seat=seat,
            strength=seat.strength,
            rows=write_turns(computer_games[seat.pk]),
            row_times=pace.draw_times(played.rules, seat.strength),
            version=room.version,
        )
    if computer_games:
        pace.show_rows(room, played, until=timezone.now())
    end_if_finished(room, played)


def begin_together(room: Room, played: Round, secret: Code, rival: TeamsRival) -> None:
    TeamRound.objects.create(round=played, rivals_strength=rival.strength, rivals_rows=rival.rows)
    begin(room, played, secret, computer_games={})
    turns.keep_a_chooser(room)


def let_in(room: Room, seat: Seat) -> None:
    """Someone who joins, comes late or is let back in plays the round that is on."""
    played = room.unfinished_round
    if played and played.starts_at and seat.is_in_match and played.codemaker_id != seat.pk:
        if entry := played.entries.filter(seat=seat).first():
            boards.give_back(room, entry)
        else:
            boards.create(room, played, seat)
        _stop_or_start_the_clock(played)
        if team := turns.team_in(room):
            team_rows.share(room, team, team_rows.turns_of(team, played))
            turns.keep_a_chooser(room)
    update_match(room)


def take_rows(room: Room, played: Round, entry: RoundEntry, game: Game) -> None:
    state = game.state
    entry.rows, entry.rows_shown = write_turns(state.turns[game.head_start :]), game.own_rows
    entry.version = room.version
    if state.outcome:
        entry.end, entry.ended_at = _ENDS.get(state.outcome, End.GAVE_UP), game.ended_at
    entry.impossible_guesses = sum(
        misfit(state.rules, turn.guess, state.turns[:row]) is not None
        for row, turn in enumerate(state.turns)
        if row >= game.head_start
    )
    changed = ["rows", "rows_shown", "impossible_guesses", "version", "end", "ended_at"]
    entry.save(update_fields=changed)
    if entry.end == End.SOLVED:
        Seat.objects.filter(pk=entry.seat_id).update(knows=played)
    if entry.end:
        end_if_finished(room, played)


def end_if_finished(room: Room, played: Round) -> None:
    """Close the round if its people have finished or left. If half have, start the last call."""
    stored = played.entries.filter(seat__strength="").values_list("rows_shown", "end")
    people = [race.Run(rows, End(end) if end else None) for rows, end in stored]
    if not people and room.seats.people_in_match().exclude(pk=played.codemaker_id or 0).exists():
        return  # Nobody was here as it began, so it waits for the first who comes.
    if race.is_over(people):
        close(room, played, at=timezone.now(), cause=End.STOPPED)
        return
    _stop_or_start_the_clock(played)
    if room.awaits_last_call(played) and not played.is_clock_stopped and race.is_last_call(people):
        played.deadline = timezone.now() + LAST_CALL
        played.save()


def _stop_or_start_the_clock(played: Round) -> None:
    playing = played.entries.filter(end="", strength="")
    is_stopped = set(playing.values_list("has_no_clock", flat=True)) == {True}
    if is_stopped != played.is_clock_stopped:
        played.is_clock_stopped = is_stopped
        played.save(update_fields=["is_clock_stopped"])


def close_if_overdue(room: Room) -> None:
    """If someone with no clock is still playing, the deadline ends it only for the other people."""
    due, played = room.overdue_since, room.round
    if due is None or played is None:
        return
    if due == played.running_deadline and played.entries.filter(end="", has_no_clock=True).exists():
        timed = played.entries.filter(strength="", has_no_clock=False)
        cut_off(room, timed, at=due, cause=End.TIME_UP)
        _stop_or_start_the_clock(played)
        room.layout += 1
        close_if_overdue(room)  # It may also have been left for a day.
    else:
        close(room, played, at=due, cause=End.TIME_UP)


def end_by_hand(room: Room, played: Round, seat: Seat) -> None:
    """Where they take turns it costs that seat its part.

    It is free if the round only waits for others who are away or have no clock.
    """
    now = timezone.now()
    cut_short = played.entries.filter(end="", strength="").select_related("seat")
    concedes = room.way == Way.TURNS and any(
        one.seat == seat or (one.seat.is_present and not one.has_no_clock) for one in cut_short
    )
    if concedes:
        own = played.entries.filter(seat=seat)
        cut_off(room, own, at=now, cause=End.CONCEDED)
        own.filter(end=End.SOLVED).update(end=End.CONCEDED, version=room.version)
    codemaker_concedes = concedes and played.codemaker_id == seat.pk
    close(room, played, at=now, cause=End.STOPPED, codemaker_concedes=codemaker_concedes)


def close(
    room: Room,
    played: Round,
    *,
    at: datetime,
    cause: End,
    codemaker_concedes: bool = False,
    is_void: bool = False,
) -> None:
    """If it `is_void`, unfinished games count for nothing, nor does a round that nobody solved."""
    if is_void and not played.entries.filter(strength="", end=End.SOLVED).exists():
        cut_off(room, played.entries.all(), at=at, cause=cause, is_void=True)
        _call_off(room, played)
        return
    if played.starts_at is None:
        _call_off(room, played)
        return
    entries, rows = list(played.entries.all()), played.rules.rows
    if not all(entry.end for entry in entries):
        pace.show_rows(room, played, until=None)
        cut_off(room, played.entries.all(), at=at, cause=cause, is_void=is_void)
        entries = list(played.entries.all())
    earn_points = not room.is_for_two and room.way != Way.TEAM
    earned = {one.pk: race.points(one.run, rows=rows) if earn_points else 0 for one in entries}
    for points in set(earned.values()) - {0}:
        alike = [pk for pk in earned if earned[pk] == points]
        RoundEntry.objects.filter(pk__in=alike).update(points=points)
    if room.way == Way.TURNS:
        runs = [] if codemaker_concedes else [entry.run for entry in entries]
        played.codemakers_points = race.codemakers_points(runs, rows=rows)
    played.entries.update(name=Subquery(Seat.objects.filter(pk=OuterRef("seat")).values("name")))
    if played.codemaker_id:
        played.codemakers_name = room.seats.get(pk=played.codemaker_id).name
    played.ended_at = at
    played.save()
    if room.way == Way.TEAM:
        team_rows.note_result(played)
    else:
        tallies.count_match(room)
    room.step += 1
    room.layout += 1
    update_match(room)


def cut_off(
    room: Room, entries: QuerySet[RoundEntry], *, at: datetime, cause: End, is_void: bool = False
) -> None:
    """End those of them that are unfinished."""
    unfinished = entries.filter(end="")
    games = defaultdict(list)
    for game, rows in unfinished.exclude(game=None).values_list("game", "rows_shown"):
        games[Outcome.UNPLAYED if is_void else _outcome(room, cause, rows)].append(game)
    unfinished.update(end=cause, ended_at=at, version=room.version)
    for outcome, ids in games.items():
        boards.end(ids, outcome, at, keeps_draft=cause is End.REMOVED)


def _outcome(room: Room, cause: End, rows: int) -> Outcome:
    """A game that was taken from its player, or a lone race never begun, counts for nothing."""
    if cause is End.REMOVED or (room.is_solo and not rows):
        return Outcome.UNPLAYED
    return Outcome.ABANDONED if cause is End.LEFT else Outcome.LOST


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
        if room.is_for_two:
            _drop_unmatched_turns(room)
            tallies.count_match(room)
        winners = [row.seat.pk for row in standings.of_match(room) if row.is_first]
        room.seats.filter(pk__in=winners).update(matches_won=F("matches_won") + 1)


def _call_off(room: Room, played: Round) -> None:
    _drop_codemakers_game(played)
    _give_back_the_turn(room, played)
    played.delete()
    room.round = room.rounds.filter(match=room.match).order_by("number").last()
    room.step += 1
    room.layout += 1
    update_match(room)


def _drop_codemakers_game(played: Round) -> None:
    """One that is not confirmed. Its board then leads back to the room."""
    if played.codemakers_game_id:
        boards.end([played.codemakers_game_id], Outcome.UNPLAYED, timezone.now())


def _give_back_the_turn(room: Room, played: Round) -> None:
    """To a codemaker whose secret is not played after all."""
    if room.way == Way.TURNS and played.codemaker_id:
        room.seats.filter(pk=played.codemaker_id).update(turns_left=F("turns_left") + 1)
    played.codemaker = None


def _drop_unmatched_turns(room: Room) -> None:
    """Only a codemaker scores in a match for two, so both must have had as many turns."""
    played = list(room.rounds.filter(match=room.match).order_by("number"))
    unmatched = race.unmatched_turns([one.codemaker_id or 0 for one in played])
    room.rounds.filter(pk__in=[played[turn].pk for turn in unmatched]).update(codemakers_points=0)
