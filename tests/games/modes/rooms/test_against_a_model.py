"""Anything happens to a room, in any order. It can then go on, and its points add up."""

from bisect import bisect
from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction
from itertools import count
from random import Random

import pytest
from django.contrib.auth import get_user_model
from django.utils import timezone

from games import moves as game_moves
from games.models import Player
from games.modes.rooms import claims, moves, seating, standings
from games.modes.rooms.models import AWAY_AFTER, MatchResult, Room, RoundEntry, Stage
from games.modes.rooms.views.access import seat_of, up_to_date_room
from games.rules import Refusal, Rules, read_code, score, write_row
from mastermind_site.accounts import deleting, merging
from tests.support import rooms
from tests.support.effort import sample
from tests.support.games import confirm_code, play_rows, player_for

RULES = Rules(3, 3, rows=4)
STEPS = 90
WEIGHTS = {
    **{"guess": 14, "start": 7, "place": 5, "join": 4, "wait": 3, "give_up": 2, "leave": 2},
    **{"sign_in": 2, "come_back": 2, "end": 1, "pass_on": 1, "draw": 1, "remove": 1},
    **{
        **{"claim": 4, "grant": 4, "arrive": 6, "open_again": 1, "close": 1},
        "let_back": 2,
        "make_host": 1,
        "rename": 1,
        "make_fair": 4,
        "add_computer": 2,
        "delete": 1,
        "change_game": 1,
    },
}
numbers = count()


class Evening:
    """It keeps its own note of each person's rows, from what their moves were answered."""

    def __init__(self, way, seed):
        self.random = Random(f"{way} {seed}")
        self.any_seat = rooms.open_room(None, None, None, rules=RULES, way=way)[0]
        self.rows, self.solved, self.ended_by_hand = Counter(), set(), set()
        self.conceded, self.names = set(), {}
        self.guesses = defaultdict(list)
        self.host = self.any_seat.pk
        self.entries, self.helps = {}, {}
        self.make_fair(), self.make_fair(), self.add_computer()

    @property
    def room(self):
        return up_to_date_room(pk=self.any_seat.room_id)

    def pick(self, seats):
        return self.random.choice(list(seats.order_by("pk")) or [None])

    def someone(self, *, host=False):
        """They make a request, and so are present."""
        seat = self.room.host if host else self.pick(self.room.seats.people())
        if seat.status != "seated":
            seating.join(room=seat.room, player=seat.player)
        return seat_of(seat.player, key=seat.room.key)

    def leader(self):
        return self.someone(host=self.random.random() < 0.7)

    def any_code(self):
        return "".join(self.random.choices("123", k=3))

    def open_entry(self):
        playing = RoundEntry.objects.filter(round=self.room.round, game__ended_at=None)
        return self.pick(playing.exclude(game=None))

    def guess(self):
        if entry := self.open_entry():
            rooms.pass_time(self.any_seat, 3)
            secret = entry.round.secret
            guess = secret if self.random.random() < 0.4 else self.any_code()
            play_rows(entry.game, guess)
            self.rows[entry.pk] += 1
            self.guesses[entry.pk].append(guess)
            self.solved |= {entry.pk} if guess == secret else set()

    def give_up(self):
        if entry := self.open_entry():
            game_moves.give_up(game=entry.game)

    def start(self):
        rooms.lead(moves.start_round, self.leader())

    def place(self):
        if self.room.stage is Stage.PLACING:
            pegs = read_code(self.any_code(), RULES)
            confirm_code(game=self.room.round.codemakers_game, pegs=pegs)

    def end(self, leader=None):
        leader = leader or self.leader()
        self.note_new_entries()
        playing = RoundEntry.objects.filter(round=self.room.round, game__ended_at=None)
        cut_short = list(playing.exclude(game=None).select_related("seat"))
        is_early = any(
            one.seat == leader or (one.seat.is_present and not self.entries[one.pk][1])
            for one in cut_short
        )
        rooms.lead(moves.end_round, leader)
        self.ended_by_hand.update(one.pk for one in cut_short)
        if is_early and self.room.way == "turns":
            played = self.room.round
            self.conceded |= {one.pk for one in leader.entries.filter(round=played)}
            self.conceded |= (
                {played} if played and played.codemaker == leader and cut_short else set()
            )

    def pass_on(self):
        rooms.lead(moves.pass_the_turn, self.leader())

    def draw(self):
        rooms.lead(moves.draw_the_secret, self.leader())

    def wait(self):
        rooms.pass_time(self.any_seat, self.random.choice([8, 30, 70, 130, 700, 90_000]))

    def join(self):
        if self.room.seats.people().count() < 6:
            seating.join(room=self.room, player=player_for(None))

    def come_back(self):
        if seat := self.pick(self.room.seats.exclude(player=None).exclude(status="seated")):
            seating.join(room=self.room, player=seat.player)

    def arrive(self):
        self.someone()

    def claim(self):
        seat = self.pick(self.room.seats.claimable()) or self.pick(self.room.seats)
        gone = self.pick(self.room.seats.filter(status="left").exclude(player=None))
        player = gone.player if gone and self.random.random() < 0.3 else player_for(None)
        claims.ask(room=self.room, player=player, seat_id=seat.pk)

    def grant(self):
        host = self.someone(host=True)
        before = dict(self.room.seats.values_list("pk", "player"))
        asked = set(self.room.claims.values_list("seat", "player"))
        absent = {seat.pk for seat in self.room.seats.all() if not seat.is_present}
        claims.grant_all(seat=host, claim_ids=set(self.room.claims.values_list("pk", flat=True)))
        for seat in self.room.seats.exclude(player=None):
            if seat.player_id != before[seat.pk]:
                assert (seat.pk, seat.player_id) in asked
                assert (seat.pk in absent, self.room.unfinished_round) == (True, None)

    def open_again(self):
        moves.open_again(seat=self.someone(host=True))

    def close(self):
        playing = RoundEntry.objects.filter(round=self.room.round, game__ended_at=None)
        self.ended_by_hand.update(playing.values_list("pk", flat=True))
        moves.close_room(self.room.pk)

    def can_spare_one(self):
        return self.room.seats.people().count() > 1

    def leave(self):
        if self.can_spare_one():
            seating.leave(seat=self.someone())

    def remove(self):
        seating.remove(seat=self.someone(host=True), other=self.pick(self.room.seats).pk)

    def let_back(self):
        seat = self.pick(self.room.seats.filter(status="removed")) or self.pick(self.room.seats)
        seating.let_back(seat=self.someone(host=True), other=seat.pk)

    def make_host(self):
        other = self.pick(self.room.seats)
        seating.make_host(seat=self.someone(host=True), other=other.pk)
        self.host = other.pk

    def rename(self):
        other, name = self.pick(self.room.seats.seated()).pk, f"Name {next(numbers)}"
        choices = {"name": name, "has_aligned_hints": False, "strength": ""}
        host = self.someone(host=True)
        self.note_new_entries()
        seating.change_seat(seat=host, other=other, **choices)
        self.helps.pop(other, None)

    def make_fair(self):
        host, other = self.someone(host=True), self.pick(self.room.seats.people())
        self.note_new_entries()
        rows, no_clock = self.random.randrange(3), self.random.random() < 0.5
        choices = {"head_start_rows": rows, "has_no_clock": no_clock, "has_aligned_hints": False}
        seating.change_seat(seat=host, other=other.pk, name=other.name, strength="", **choices)
        self.helps[other.pk] = rows, no_clock

    def note_new_entries(self):
        for pk, seat in RoundEntry.objects.values_list("pk", "seat"):
            self.entries.setdefault(pk, self.helps.get(seat, (0, False)))

    def add_computer(self):
        seating.add_computer(seat=self.someone(host=True), strength="careless")

    def sign_in(self):
        guest = self.pick(self.room.seats.filter(player__token_hash__isnull=False))
        if guest and self.can_spare_one():
            users = get_user_model().objects
            user = self.pick(users) if self.random.random() < 0.6 else None
            user = user or users.create(username=f"user {next(numbers)}")
            merging.merge(guest=guest.player, into=Player(user=user))

    def delete(self):
        if self.can_spare_one():
            player = self.someone().player
            deleting.delete_user(player.user) if player.user else deleting.delete_player(player)

    def change_game(self):
        choose = self.random.choice
        moves.choose_game(
            seat=self.someone(host=True),
            rules=RULES,
            way=choose([self.room.way] * 6 + ["race", "turns", "class"]),
            rounds_wanted=choose([3, 3, 5]),
            games_for_two=choose([2, 2, 4]),
            clock=choose(["last_call", "2", "none"]),
        )

    def expected_points(self, room):
        points, turns = Counter(), defaultdict(list)
        for played in room.rounds.filter(match=room.match).exclude(ended_at=None).order_by("pk"):
            used = []
            for entry in played.entries.select_related("seat").exclude(end="removed"):
                rows, is_solved = self.rows[entry.pk], entry.pk in self.solved
                if entry.seat.strength:
                    guesses = entry.rows.split()[: entry.rows_shown]
                    rows, is_solved = len(guesses), f"{played.secret}:30" in guesses
                if entry.pk in self.conceded:
                    rows, is_solved = RULES.rows + 1, False
                if is_solved and not room.is_for_two:
                    points[entry.seat_id] += RULES.rows + 1 - rows
                used.append(rows if is_solved or entry.pk in self.ended_by_hand else RULES.rows + 1)
            if room.way == "turns":
                earns = used and played not in self.conceded
                average = int(Fraction(sum(used), len(used)) + Fraction(1, 2)) if earns else 0
                turns[played.codemaker_id].append(average)
        counted = None
        if room.is_for_two and room.is_match_over:
            counted = min(map(len, turns.values())) if len(turns) == 2 else 0
        points.update({seat: sum(earned[:counted]) for seat, earned in turns.items()})
        removed = room.seats.filter(status="removed").values_list("pk", flat=True)
        return {seat: points[seat] for seat in {*+points} - {*removed}}

    def check(self):
        before, room = timezone.now(), self.room
        assert room.host in room.seats.members().exclude(player=None)
        if room.seats.exclude(player=None).filter(pk=self.host).exists():
            assert room.host_id == self.host
        self.host = room.host_id
        for entry in RoundEntry.objects.exclude(round__ended_at=None).select_related("seat"):
            played_under = self.names.setdefault(entry.pk, entry.name)
            is_forgotten = not entry.seat.name or not (entry.game_id or entry.strength)
            assert entry.name == ("" if is_forgotten else played_under)
        rows = standings.of_match(room)
        assert {row.seat.pk: row.points for row in rows if row.points} == self.expected_points(room)
        waited_for = RoundEntry.objects.filter(end="", seat__strength="").select_related(
            "game", "seat"
        )
        for entry in waited_for:
            assert (entry.round_id, entry.seat.status) == (room.round_id, "seated")
            assert (entry.game.player_id, entry.game.ended_at) == (entry.seat.player_id, None)
        is_on = room.stage in (Stage.COUNTDOWN, Stage.OPEN)
        is_begun = is_on and room.round.entries.filter(strength="").exists()
        assert bool(waited_for) == is_begun
        self.check_the_sums(room)
        self.check_fair_seats()
        self.check_the_pace(room, before)
        if room.stage is Stage.PLACING:
            assert room.way == "turns" or room.round.codemaker == room.host
            assert room.round.codemakers_game.ended_at is None
            assert room.round.codemakers_game.player_id == room.round.codemaker.player_id

    def check_fair_seats(self):
        self.note_new_entries()
        for entry in RoundEntry.objects.exclude(game=None).select_related("game", "round"):
            (rows, has_no_clock), played = self.entries[entry.pk], entry.round
            given = [row[:3] for row in entry.head_start.split()]
            assert (len({*given} - {played.secret}), entry.has_no_clock) == (rows, has_no_clock)
            on_board = list(map(write_row, entry.game.state.guesses))
            assert on_board == given + self.guesses[entry.pk]
            assert entry.rows_shown == self.rows[entry.pk]
            assert entry.end != "out_of_rows" or entry.rows_shown == RULES.rows
            if has_no_clock:
                assert entry.end != "time_up" or entry.ended_at != played.deadline
            elif not entry.end:
                assert (played.is_past_deadline, played.is_clock_stopped) == (False, False)

    def check_the_pace(self, room, before):
        """Time goes on while it is checked."""
        for entry in RoundEntry.objects.exclude(strength="").exclude(end="removed"):
            played, count = entry.round, len(entry.rows.split())
            times = [int(time) for time in entry.row_times.split()[:count]]
            least, most = (
                count if played.ended_at else bisect(times, played.milliseconds_until(moment))
                for moment in (before, timezone.now())
            )
            assert least <= entry.rows_shown <= most
            assert bool(entry.end) == (entry.rows_shown == count)
            if not entry.end:
                assert played.milliseconds_until(room.next_change_at()) <= times[entry.rows_shown]

    def check_the_sums(self, room):
        sums = defaultdict(Counter)
        for played in room.rounds.exclude(ended_at=None):
            if played.codemakers_points is not None:
                sums[played.codemaker_id, played.match].update(points=played.codemakers_points)
            for entry in played.entries.all():
                given = [row[:3] for row in entry.head_start.split()]
                guesses = given + self.guesses[entry.pk]
                impossible = sum(
                    any(score(guess, one) != score(played.secret, one) for one in guesses[:row])
                    for row, guess in enumerate(guesses)
                    if row >= len(given)
                )
                sums[entry.seat_id, played.match].update(points=entry.points, wrong=impossible)
        stored = MatchResult.objects.values_list("seat", "match", "points", "impossible_guesses")
        assert set(stored) == {(*key, one["points"], one["wrong"]) for key, one in sums.items()}

    def go_on_to_a_podium(self):
        """One newcomer does it all, while everyone else is away. A class needs its host."""
        self.open_again()
        newcomers = [seating.join(room=self.room, player=player_for(None)) for _ in range(2)]
        seat = self.room.host if self.room.way == "class" else newcomers[0]
        for _press in range(30):
            rooms.pass_time(seat, AWAY_AFTER)
            if self.room.stage is Stage.LOBBY:
                rooms.arrive(*newcomers)
            stage = self.room.stage
            if stage is Stage.PODIUM:
                break
            if stage is Stage.OPEN:
                self.end(seat)
            else:
                is_placing = stage is Stage.PLACING
                rooms.lead(moves.draw_the_secret if is_placing else moves.start_round, seat)
            self.check()


@pytest.mark.parametrize("way", ["race", "turns", "class"])
@pytest.mark.parametrize("seed", sample(range(3), one_in=3))
def test_a_room_can_always_go_on_and_its_points_add_up(db, way, seed, monkeypatch):
    evening = Evening(way, seed)
    Room.objects.update(clock=("2", "last_call", "2")[seed % 3])
    monkeypatch.setattr(moves, "draw_secret", lambda rules: read_code(evening.any_code(), rules))
    for event in evening.random.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS):
        with suppress(Refusal):
            getattr(evening, event)()
        evening.check()
    evening.go_on_to_a_podium()
    assert Room.objects.get().stage is Stage.PODIUM
