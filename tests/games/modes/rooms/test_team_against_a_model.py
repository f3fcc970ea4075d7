"""Anything happens to a team, in any order. All have the same rows, and someone can choose."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from django.contrib.auth import get_user_model

from games.models import Player
from games.modes.rooms import moves, seating
from games.modes.rooms.models import TeamRound
from games.modes.rooms.scene import Scene
from games.modes.rooms.team import moves as team_moves
from games.modes.rooms.views.access import seat_of, up_to_date_room
from games.rules import Refusal, Rules, read_code, score
from mastermind_site.accounts import deleting, merging
from tests.support import rooms
from tests.support.effort import sample
from tests.support.games import guesses, play_rows, player_for
from tests.support.team_scenes import propose

RULES = Rules(3, 3, rows=4)
WEIGHTS = {"propose": 14, "confirm": 16, "start": 6, "join": 3, "wait": 3, "arrive": 4}
WEIGHTS |= {"chooser_leaves": 3, "come_back": 3, "pass_on": 2, "end": 1, "remove": 1}
WEIGHTS |= {"let_back": 1, "make_host": 1, "delete": 1, "sign_in": 1, "switch_chooser": 1}


class Evening:
    """It keeps its own note of the rows, the proposals and the score, from what moves answered."""

    def __init__(self, seed, host_chooses):
        self.random = Random(seed)
        choices = {"rules": RULES, "way": "team", "host_chooses": host_chooses, "clock": "5"}
        self.any_seat = rooms.open_room(None, None, None, **choices)[0]
        self.rows, self.proposals = {}, {}

    @property
    def room(self):
        return up_to_date_room(pk=self.any_seat.room_id)

    @property
    def team(self):
        return TeamRound.objects.filter(round=self.room.unfinished_round).first()

    def pick(self, seats):
        return self.random.choice(list(seats.order_by("pk")) or [None])

    def present(self, seat):
        if seat.status != "seated":
            seating.join(room=seat.room, player=seat.player)
        return seat_of(seat.player, key=seat.room.key)

    def someone(self):
        return self.present(self.pick(self.room.seats.people()))

    def player_in_the_round(self):
        seat = self.someone()
        is_playing = self.team and seat.entries.filter(round=self.room.round, end="").exists()
        return seat if is_playing else None

    def any_code(self):
        return "".join(self.random.choices("123", k=3))

    def propose(self):
        if seat := self.player_in_the_round():
            propose(seat, pegs := self.random.choice(["112", "123", "333"]))
            self.proposals[seat.pk] = pegs

    def confirm(self):
        if seat := self.player_in_the_round():
            team = self.team
            seat = team.chooser if team.chooser and self.random.random() < 0.7 else seat
            guess = team.round.secret if self.random.random() < 0.25 else self.any_code()
            play_rows(rooms.game_of(seat), guess)
            assert seat == team.chooser
            self.rows[team.pk].append(guess)
            self.proposals = {}

    def start(self):
        if not self.room.unfinished_round:
            self.present(self.room.host)
            self.rows[rooms.start(self.room.host, self.any_code()).pk], self.proposals = [], {}

    def end(self):
        rooms.lead(moves.end_round, self.someone())

    def pass_on(self):
        if (seat := self.someone()) and self.team:
            team_moves.pass_the_choice(seat=seat, turn=self.team.turn)

    def wait(self):
        rooms.pass_time(self.any_seat, self.random.choice([30, 70, 130]))

    def arrive(self):
        self.someone()

    def join(self):
        if self.room.seats.people().count() < 6:
            seating.join(room=self.room, player=player_for(None))

    def can_spare_one(self):
        return self.room.seats.people().count() > 1

    def chooser_leaves(self):
        if self.can_spare_one() and self.team and self.team.chooser:
            seating.leave(seat=self.team.chooser)

    def come_back(self):
        if seat := self.pick(self.room.seats.exclude(player=None).filter(status="left")):
            self.present(seat)

    def remove(self):
        seating.remove(seat=self.present(self.room.host), other=self.pick(self.room.seats).pk)

    def let_back(self):
        if seat := self.pick(self.room.seats.filter(status="removed")):
            seating.let_back(seat=self.present(self.room.host), other=seat.pk)

    def make_host(self):
        seating.make_host(seat=self.present(self.room.host), other=self.pick(self.room.seats).pk)

    def switch_chooser(self):
        room = self.room
        same = {"rules": RULES, "way": "team", "rounds_wanted": 3, "games_for_two": 2, "clock": "5"}
        moves.choose_game(seat=self.present(room.host), host_chooses=not room.host_chooses, **same)

    def delete(self):
        if self.can_spare_one():
            player = self.someone().player
            deleting.delete_user(player.user) if player.user else deleting.delete_player(player)

    def sign_in(self):
        guest = self.pick(self.room.seats.filter(player__token_hash__isnull=False))
        if guest and self.can_spare_one():
            user, _created = get_user_model().objects.get_or_create(username="ann")
            merging.merge(guest=guest.player, into=Player(user=user))

    def check(self):
        room, team = self.room, self.team
        results = Counter()
        for over in TeamRound.objects.exclude(round__ended_at=None):
            rows = self.rows[over.pk]
            own, rivals = len(rows) if over.round.secret in rows else 9, over.rivals_rows or 9
            results["won" if own < rivals else "lost" if own > rivals else "drawn"] += 1
        wanted = (results["won"], results["lost"], results["drawn"])
        scene = Scene(room, None, "numbers")
        assert (scene.team.score_ever or (0, 0, 0)) == wanted
        if team is None:
            return
        rows, secret = self.rows[team.pk], read_code(team.round.secret, RULES)
        playing = list(team.round.entries.filter(end="").select_related("seat", "game"))
        for entry in playing:
            assert (guesses(entry.game), entry.game.player_id) == (rows, entry.seat.player_id)
            assert all(t.score == score(secret, t.guess) for t in entry.game.state.turns)
        seats = [entry.seat for entry in playing]
        backed = Counter(self.proposals[seat.pk] for seat in seats if seat.pk in self.proposals)
        assert {one.pegs: one.backers for one in scene.team.proposals} == backed
        if room.host_chooses:
            assert team.chooser == (room.host if room.host in seats else None)
        else:
            assert team.chooser in seats
            assert not team.chooser.is_away or all(not seat.is_present for seat in seats)


@pytest.mark.parametrize("host_chooses", [False, True])
@pytest.mark.parametrize("seed", sample(range(3), one_in=3))
def test_a_team_has_one_board_and_can_always_go_on(db, seed, host_chooses):
    evening = Evening(seed, host_chooses)
    for event in evening.random.choices(list(WEIGHTS), list(WEIGHTS.values()), k=110):
        with suppress(Refusal):
            getattr(evening, event)()
        evening.check()
    assert sum(map(len, evening.rows.values())) >= 4
