"""Random moves, legal and not, made on the real database and on a plain model of the game."""

from dataclasses import dataclass, field

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from games import moves
from games.models import Player
from games.modes.match.moves import hand_over
from games.rules import Refusal, Rules, read_row
from games.rules.codemaker import Answer
from games.rules.scoring import read_pins
from records import keeping
from records.models import Record
from tests.support.effort import IS_QUICK
from tests.support.games import (
    ANN_AND_BOB,
    MATCH,
    SOLO,
    confirm_code,
    confirm_hints,
    fresh,
    placement,
)
from tests.support.plain import plain_score

# Small boards, so that random play often wins and often runs out of rows.
RULES = st.sampled_from([Rules(3, 3, 4), Rules(3, 3, 4, repeats=False)])
PEGS = st.sampled_from(["123", "231", "312", "132", "213", "111", "122", "332", "1.3"])
PINS = st.sampled_from(["", "b", "ww", "bww", "www", "bbb", "bbww"])
ROW_OFF_BY = st.sampled_from([0, 0, 0, 0, 0, -1, 1])
SEEN = set()


@dataclass
class Model:
    rules: Rules
    players: int
    secret: str
    phase: str
    draft: str = "..."
    guesses: list = field(default_factory=list)
    hints: list = field(default_factory=list)
    outcome: str = ""
    helped: bool = False

    @property
    def row(self):
        return 0 if self.phase == "placing" else len(self.hints) + 1

    @property
    def right_pins(self):
        black, white = plain_score(self.secret, self.guesses[-1])
        return "b" * black + "w" * white


class Play(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.player = Player(token_hash="model")
        self.records, self.auto_score, self.model, self.game = {}, False, None, None

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def attempt(self, move, legal, **arguments):
        """A legal move must pass. Any other may be refused or ignored, but must change nothing."""
        try:
            move(game=fresh(self.game), **arguments)
        except Refusal:
            assert not legal
        SEEN.add((move.__name__, legal))
        return legal

    def score(self, by_person=False):
        model = self.model
        black, white = plain_score(model.secret, model.guesses[-1])
        model.hints.append((black, white, by_person))
        model.phase = "guessing"
        if black == 3:
            self.end("won")
        elif len(model.hints) == 4:
            self.end("lost")

    def end(self, outcome):
        model = self.model
        if model.phase == "scoring":
            self.score()
        if model.phase == "over":
            return
        model.phase, model.outcome, model.draft = "over", outcome, "..."
        SEEN.add((outcome, model.players))
        if outcome == "won" and not model.helped:
            category = (model.rules.key, model.players)
            self.records[category] = min(len(model.hints), self.records.get(category, 99))

    def begin(self, game, rules, players, secret):
        if players == 1:
            game.secret = secret
            game.save()
            self.model = Model(rules, 1, secret, "guessing")
        else:
            self.model = Model(rules, 2, "", "placing")
        self.game = game

    @initialize(rules=RULES, players=st.sampled_from([1, 2]))
    def start(self, rules, players):
        kind, setup = (MATCH, ANN_AND_BOB._asdict()) if players == 2 else (SOLO, None)
        abandon = self.game and self.game.pk
        game = moves.start_game(
            player=self.player, kind=kind, rules=rules, setup=setup, abandon=abandon
        )
        self.begin(game, rules, players, "123")

    @rule(pegs=PEGS, off=ROW_OFF_BY)
    def place(self, pegs, off):
        wanted = placement(pegs, max(self.model.row + off, 0), rules=self.model.rules)
        legal = self.model.phase in ("placing", "guessing") and wanted.row == self.model.row
        if self.attempt(moves.place_pegs, legal, placement=wanted):
            self.model.draft = pegs

    @rule(pegs=PEGS, off=ROW_OFF_BY)
    def confirm_row(self, pegs, off):
        model = self.model
        wanted = placement(pegs, max(model.row + off, 0), rules=model.rules)
        legal = model.phase == "guessing" and off == 0 and "." not in pegs
        if self.attempt(moves.confirm_row, legal, placement=wanted):
            model.guesses.append(pegs)
            model.phase, model.draft = "scoring", "..."
            if model.players == 1 or self.auto_score:
                self.score()

    @rule(pegs=PEGS)
    def confirm_code(self, pegs):
        model = self.model
        allowed = "." not in pegs and (model.rules.repeats or len(set(pegs)) == 3)
        legal = model.phase == "placing" and allowed
        if self.attempt(confirm_code, legal, pegs=read_row(pegs, model.rules)):
            model.secret, model.phase, model.draft = pegs, "handover", "..."

    @rule()
    def hand_over(self):
        if self.attempt(hand_over, self.model.phase == "handover"):
            self.model.phase = "guessing"

    @rule(pins=PINS, off=ROW_OFF_BY)
    def confirm_hints(self, pins, off):
        model = self.model
        legal = model.phase == "scoring" and off == 0 and pins in ("", model.right_pins)
        if self.attempt(confirm_hints, legal, answer=Answer(model.row + off, read_pins(pins))):
            self.score(by_person=bool(pins))

    @rule(guesses=st.lists(PEGS, min_size=1, max_size=5))
    def play_on(self, guesses):
        """Without this, few random games would get as far as their end."""
        for pegs in guesses:
            self.confirm_code("231")
            self.hand_over()
            self.confirm_row(pegs, 0)
            if self.model.phase == "scoring" and pegs != guesses[-1]:
                self.confirm_hints(self.model.right_pins, 0)
            self.stored_equals_model()

    @rule()
    def open_shield(self):
        if self.attempt(moves.open_shield, self.model.phase in ("guessing", "scoring")):
            self.model.helped = True

    @rule()
    def give_up(self):
        if self.attempt(moves.give_up, self.model.phase in ("guessing", "scoring")):
            self.end("gave_up")

    @rule(secret=st.sampled_from(["123", "312"]))
    def next_game(self, secret):
        game = moves.next_game(game=fresh(self.game))
        if self.model.phase == "over":
            self.begin(game, self.model.rules, self.model.players, secret)

    @rule(rules=RULES, players=st.sampled_from([1, 2]), guesses=st.lists(PEGS, max_size=5))
    def start_over(self, rules, players, guesses):
        self.play_on(guesses)
        self.end("abandoned" if self.model.guesses else "unplayed")
        left, outcome = self.game, self.model.outcome
        self.start(rules, players)
        assert fresh(left).outcome == outcome

    @rule(on=st.booleans())
    def always_score_for_me(self, on):
        moves.set_preferences(player=self.player, preferences={"auto_score": on})
        self.auto_score = on

    @rule()
    def delete_record(self):
        if self.attempt(keeping.delete_record, not self.model.guesses):
            self.records.pop((self.model.rules.key, self.model.players), None)

    @rule()
    def rebuild_records(self):
        keeping.rebuild(player=self.game.player)

    @invariant()
    def stored_equals_model(self):
        game, model = self.game.player.current_game(), self.model
        assert game == self.game
        assert (game.secret, game.phase, game.outcome) == (model.secret, model.phase, model.outcome)
        assert (game.draft_pegs, game.helped) == (model.draft, model.helped)
        rows = game.guesses.order_by("row")
        assert list(rows.values_list("row", "pegs")) == list(enumerate(model.guesses, start=1))
        hints = rows.exclude(hint=None).values_list("hint__black", "hint__white", "hint__by_person")
        assert (list(hints), game.rows_used) == (model.hints, len(model.hints))
        assert {(r.rules_key, r.players): r.rows for r in Record.objects.all()} == self.records


@pytest.mark.django_db
def test_the_stored_game_its_hints_and_the_record_always_equal_the_models():
    examples = 4 if IS_QUICK else 40
    run_state_machine_as_test(
        Play, settings=settings(max_examples=examples, stateful_step_count=25)
    )
    if IS_QUICK:  # So few games need not meet every kind of move.
        return

    tried = ("confirm_row", "confirm_code", "confirm_hints")
    assert {("won", 1), ("won", 2)} | {
        (move, legal) for move in tried for legal in (True, False)
    } <= SEEN
