"""A game as it is stored, and as the rules see it."""

import uuid
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from games import registry
from games.models.names import NAME_LENGTH
from games.models.queries import GameQuerySet
from games.models.rows import ROW_LENGTH, Guess
from games.rules import Pin, Rules, read_code, read_row, write_row
from games.rules.play import Placement
from games.rules.scoring import read_pins
from games.rules.state import DraftRow, Outcome, Phase, State, Turn
from games.rules.steps import Told

if TYPE_CHECKING:
    from games.kind import Kind
    from games.models.players import Player

PHASES = {
    Phase.PLACING.value: _("Placing the secret"),
    Phase.HANDOVER.value: _("Handing over"),
    Phase.GUESSING.value: _("Guessing"),
    Phase.SCORING.value: _("Scoring"),
    Phase.OVER.value: _("Over"),
}
OUTCOMES = {
    Outcome.WON.value: _("Solved"),
    Outcome.LOST.value: _("Out of rows"),
    Outcome.GAVE_UP.value: _("Given up"),
    Outcome.ABANDONED.value: _("Abandoned"),
    Outcome.UNPLAYED.value: _("Not played"),
}
STORED_ROW = ("row", "pegs", "hint__pins", "hint__by_person")


class Game(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey("Player", on_delete=models.CASCADE, related_name="games")
    kind_name = models.CharField(_("kind"), max_length=16, choices=registry.kind_choices)
    rules_key = models.CharField(_("rules"), max_length=64)
    # These two are here, and not in their modes, for the constraints of one try each.
    daily = models.ForeignKey(
        "Daily", on_delete=models.PROTECT, null=True, blank=True, related_name="games"
    )
    challenge = models.ForeignKey(
        "Challenge", on_delete=models.SET_NULL, null=True, blank=True, related_name="games"
    )
    # The try that does not count, at a secret that a guest and their account had both played.
    second_try = models.BooleanField(default=False)
    friend = models.CharField(_("name in a challenge"), max_length=NAME_LENGTH, blank=True)
    secret = models.CharField(max_length=ROW_LENGTH, blank=True)
    # The player's game at /. A kind with a board of its own is never current.
    is_current = models.BooleanField(default=False)
    phase = models.CharField(
        _("phase"), max_length=16, choices=PHASES, default=Phase.GUESSING.value
    )
    outcome = models.CharField(_("outcome"), max_length=16, choices=OUTCOMES, blank=True)
    # The count of its hints, so that lists and statistics need not read the rows.
    rows_used = models.PositiveSmallIntegerField(_("rows"), default=0)
    # How many of those it was given at the start.
    head_start = models.PositiveSmallIntegerField(_("head start"), default=0, db_default=0)
    shield_open = models.BooleanField(default=False)
    helped = models.BooleanField(_("helped"), default=False)
    coached = models.BooleanField(_("coached"), default=False)
    # The shield was opened on the codebreaker's turn, which with one player is any.
    codebreaker_looked = models.BooleanField(default=False, db_default=False)
    # For the leaderboards: a solo game, started under a public name, and not struck since.
    ranked = models.BooleanField(_("ranked"), default=False)
    draft_pegs = models.CharField(max_length=ROW_LENGTH)
    draft_locked = models.CharField(max_length=ROW_LENGTH)
    draft_pins = models.CharField(max_length=ROW_LENGTH, blank=True)
    draft_stamp = models.PositiveBigIntegerField(default=0)
    # `State.undone`, as in "1123:b.w. 4455:....".
    undone_rows = models.TextField(blank=True, default="", db_default="")
    # The player's own marks, each with its stamp: {"3": ["out", 17], "2:1": ["right", 18]} for a
    # colour, and for the peg in row 2, hole 1.
    notes = models.JSONField(blank=True, default=dict, db_default={})
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [
            models.Index(fields=["player", "-ended_at"], name="history_of_a_player"),
            models.Index(fields=["player", "rules_key", "-started_at"], name="recent_of_a_player"),
            models.Index(fields=["-started_at"], name="newest_games"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=Q(is_current=True), name="one_current_game"
            ),
            models.UniqueConstraint(
                fields=["player", "daily"],
                condition=Q(daily__isnull=False, second_try=False),
                name="one_try_at_a_daily_game",
            ),
            models.UniqueConstraint(
                fields=["player", "challenge"],
                condition=Q(challenge__isnull=False, second_try=False),
                name="one_try_at_a_challenge",
            ),
            models.CheckConstraint(
                condition=(Q(phase="over", ended_at__isnull=False) & ~Q(outcome=""))
                | (Q(outcome="", ended_at__isnull=True) & ~Q(phase="over")),
                name="game_is_over_exactly_when_it_has_an_outcome",
            ),
        ]

    def __str__(self) -> str:
        return _("Game %(id)s") % {"id": str(self.pk)[:8]}

    def get_absolute_url(self) -> str:
        return self.kind.address_of(self)

    @classmethod
    def new(cls, *, player: "Player", kind: "Kind", state: State, **fields: object) -> Self:
        """An unsaved game. `moves.create_game` also stores it, with any guess in that state."""
        return cls(
            player=player,
            kind_name=kind.name,
            rules_key=state.rules.key,
            head_start=state.rules.head_start,
            ranked=kind.is_ranked and player.has_public_name,
            **{"is_current": not kind.has_own_board, **cls.columns(state), **fields},
        )

    @property
    def kind(self) -> "Kind":
        return registry.kinds[self.kind_name]

    @property
    def secret_is_out(self) -> bool:
        """Whether the game is over, and its kind lets the secret be shown by now."""
        return self.ended_at is not None and self.kind.shows_secret(self)

    @property
    def can_be_sent(self) -> bool:
        return self.kind.can_be_sent and self.secret_is_out and self.outcome != Outcome.UNPLAYED

    @property
    def can_be_reviewed(self) -> bool:
        """A review tells which codes were left, and so has to wait for the secret."""
        return self.kind.player_guesses and self.kind.is_in_history and self.secret_is_out

    @property
    def pins_by_hole(self) -> bool:
        """Whether the codemaker must place each pin: with no secret, nobody else can align them."""
        return not self.kind.player_guesses and self.rules.aligned

    @property
    def players(self) -> int:
        return self.kind.players

    @property
    def has_next_game(self) -> bool:
        return self.kind.has_next_game(self)

    @property
    def costs_to_leave(self) -> bool:
        """Whether a new game would count this one as lost, or cut a series of games short."""
        if self.ended_at:
            return self.has_next_game
        return self.state.in_progress or bool(self.kind.earlier_games(self))

    @property
    def is_started(self) -> bool:
        """Whether the player would miss this game if it were taken off the board."""
        state = self.state
        if state.over:
            return False
        return bool(self.kind.setup_fields or state.guesses or state.draft.stamp or state.helped)

    @property
    def guesser_had_help(self) -> bool:
        """A codemaker's look at their own secret costs the record, but is nobody's help."""
        return self.helped and (self.players == 1 or self.coached or self.codebreaker_looked)

    @property
    def codebreaker(self) -> str:
        return self.kind.guessers_name(self)

    @property
    def subtitle(self) -> str:
        return self.kind.subtitle(self)

    @cached_property
    def rules(self) -> Rules:
        return replace(Rules.from_key(self.rules_key), head_start=self.head_start)

    @property
    def own_rows(self) -> int:
        """Those that count, as a head start does not."""
        return self.rows_used - self.head_start

    @cached_property
    def state(self) -> State:
        """This game as the rules see it. One query, however many rows have been played."""
        return self.state_with(Guess.objects.filter(game=self.pk).values_list(*STORED_ROW))

    @property
    def told(self) -> Told:
        """How far the coach has explained it, as stored just now."""
        stored = Game.objects.filter(pk=self.pk).values_list("explanation__told", flat=True)
        return Told.read(stored.first() or ())

    def holds(self, placement: Placement) -> bool:
        """Whether the row that is being guessed is stored just so, and with that stamp."""
        stored = self.rows_used + 1, self.draft_pegs, self.draft_locked, self.draft_stamp
        pegs, locked = write_row(placement.pegs), write_row(placement.locked)
        is_the_same = stored == (placement.row, pegs, locked, placement.stamp)
        return is_the_same and self.phase == Phase.GUESSING

    def note_stored(self, **columns: object) -> None:
        """Take on values that an UPDATE has stored. `state` is worked out again when it is used."""
        for name, value in columns.items():
            setattr(self, name, value)
        with suppress(AttributeError):
            del self.state

    def state_with(self, stored_rows: Iterable[Sequence[Any]]) -> State:
        """For those who read the rows of many games at once, each as `STORED_ROW`."""
        kind, rules, rows = self.kind, self.rules, sorted(map(tuple, stored_rows))
        turns = [
            Turn(read_code(pegs, rules), tuple(map(Pin, pins or "")), bool(by_person))
            for _row, pegs, pins, by_person in rows
        ]
        return State(
            rules=rules,
            secret=read_code(self.secret, rules) if self.secret else (),
            draft=DraftRow(
                pegs=read_row(self.draft_pegs, rules),
                locked=read_row(self.draft_locked, rules),
                stamp=self.draft_stamp,
                pins=read_pins(self.draft_pins, gaps=True),
            ),
            turns=tuple(turn for turn in turns if turn.pins),
            unscored=next((turn.guess for turn in turns if not turn.pins), None),
            undone=tuple(
                Turn(read_code(pegs, rules), read_pins(pins, gaps=True), by_person=True)
                for pegs, pins in (row.split(":") for row in self.undone_rows.split())
            ),
            two_players=self.players == 2,
            computer_guesses=not kind.player_guesses,
            shield_can_open=kind.shield_can_open,
            allows_coach=kind.allows_coach,
            phase=Phase(self.phase),
            outcome=Outcome(self.outcome) if self.outcome else None,
            shield_open=self.shield_open,
            helped=self.helped,
            coached=self.coached,
            codebreaker_looked=self.codebreaker_looked,
        )

    @staticmethod
    def columns(state: State) -> dict[str, object]:
        """The other way round: the columns that hold a state, and their values."""
        return {
            "secret": write_row(state.secret),
            "phase": state.phase.value,
            "outcome": state.outcome.value if state.outcome else "",
            "rows_used": len(state.turns),
            "shield_open": state.shield_open,
            "helped": state.helped,
            "coached": state.coached,
            "codebreaker_looked": state.codebreaker_looked,
            "draft_pegs": write_row(state.draft.pegs),
            "draft_locked": write_row(state.draft.locked),
            "draft_pins": "".join(state.draft.pins),
            "draft_stamp": state.draft.stamp,
            "undone_rows": " ".join(
                f"{write_row(turn.guess)}:{''.join(turn.pins)}" for turn in state.undone
            ),
        }
