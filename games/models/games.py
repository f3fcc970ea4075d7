"""A game as it is stored, and as the rules see it."""

import uuid
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from games import kinds
from games.models import prepared
from games.models.match import Match
from games.models.names import NAME_LENGTH
from games.models.queries import CURRENT, GameQuerySet
from games.models.rows import ROW_LENGTH, Guess
from games.rules import Pin, Rules, read_code, read_row, write_row
from games.rules.match import Lineup, codemaker_side
from games.rules.scoring import read_pins
from games.rules.state import Hand, Outcome, Phase, State, Turn
from games.rules.steps import Told

if TYPE_CHECKING:
    from games.models.players import Player

KINDS = {kind.name: kind.label for kind in kinds.TABLE}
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


@prepared.Prepared
def _stored_rows() -> models.QuerySet[Guess, tuple[Any, ...]]:
    return Guess.objects.filter(game=prepared.uuid("game")).values_list(*STORED_ROW)


class Game(models.Model):
    # For programs that use the released names. This project asks `traits` instead.
    Kind = models.TextChoices(  # type: ignore[call-overload]
        "Kind",
        {name.upper(): (name, label) for name, label in KINDS.items()},
        module=__name__,
        qualname="Game.Kind",
    )

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey("Player", on_delete=models.CASCADE, related_name="games")
    kind = models.CharField(_("kind"), max_length=16, choices=KINDS, default=kinds.DEFAULT.name)
    rules_key = models.CharField(_("rules"), max_length=64)
    match = models.ForeignKey(
        Match, on_delete=models.CASCADE, null=True, blank=True, related_name="games"
    )
    number = models.PositiveSmallIntegerField(_("number in the match"), default=1)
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
    # True for the current game, and always for a kind with its own board. An unfinished game for
    # which it is false is set aside.
    in_hand = models.BooleanField(_("in hand"), default=True)
    phase = models.CharField(
        _("phase"), max_length=16, choices=PHASES, default=Phase.GUESSING.value
    )
    outcome = models.CharField(_("outcome"), max_length=16, choices=OUTCOMES, blank=True)
    # The count of its hints, so that lists and statistics need not read the rows.
    rows_used = models.PositiveSmallIntegerField(_("rows"), default=0)
    shield_open = models.BooleanField(default=False)
    helped = models.BooleanField(_("helped"), default=False)
    coached = models.BooleanField(_("coached"), default=False)
    # The shield was opened on the codebreaker's turn, which with one player is any.
    codebreaker_looked = models.BooleanField(default=False, db_default=False)
    # For the leaderboards: a solo game, started under a public name, and not struck since.
    ranked = models.BooleanField(_("ranked"), default=False)
    hand_pegs = models.CharField(max_length=ROW_LENGTH)
    hand_pinned = models.CharField(max_length=ROW_LENGTH)
    hand_pins = models.CharField(max_length=ROW_LENGTH, blank=True)
    hand_stamp = models.PositiveBigIntegerField(default=0)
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
            models.Index(fields=["rules_key", "-started_at", "-id"], name="newest_games_by_rules"),
            # For the admin's filters, which would otherwise read every game to find a rare one.
            models.Index(fields=["outcome", "-started_at", "-id"], name="newest_games_by_outcome"),
            models.Index(fields=["kind", "-started_at", "-id"], name="newest_games_by_kind"),
            models.Index(
                fields=["-started_at", "-id"], condition=Q(helped=True), name="newest_helped_games"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["match", "number"],
                condition=Q(match__isnull=False),
                name="one_game_per_number_in_a_match",
            ),
            models.UniqueConstraint(
                fields=["player"],
                condition=CURRENT,
                name="one_game_in_hand",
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
        kind = self.traits
        if self.ended_at and kind.address_once_over:
            return kind.address_once_over(self)
        if kind.has_own_board:
            return reverse("games:own_board", args=[self.pk])
        return reverse("games:board")

    @classmethod
    def new(cls, *, player: "Player", kind: kinds.Kind, state: State, **fields: object) -> Self:
        """An unsaved game. `moves.create_game` also stores it, with any guess in that state."""
        ranked = kind.is_ranked and player.has_public_name
        columns = {"kind": kind.name, "rules_key": state.rules.key, **cls.columns(state)}
        return cls(player=player, ranked=ranked, **columns, **fields)

    @property
    def traits(self) -> kinds.Kind:
        """Its row in the table of kinds."""
        return kinds.named(self.kind, in_a_match=self.match_id is not None)

    @property
    def secret_is_out(self) -> bool:
        """Whether the game is over, and its kind lets the secret be shown by now."""
        may_show = self.traits.shows_secret_at_end
        return self.ended_at is not None and (may_show is None or may_show(self))

    @property
    def can_be_sent(self) -> bool:
        return self.traits.can_be_sent and self.secret_is_out and self.outcome != Outcome.UNPLAYED

    @property
    def can_be_reviewed(self) -> bool:
        """A review tells which codes were left, and so has to wait for the secret."""
        return self.traits.player_guesses and self.traits.is_in_history and self.secret_is_out

    @property
    def pins_by_hole(self) -> bool:
        """Whether the codemaker must place each pin: with no secret, nobody else can align them."""
        return not self.traits.player_guesses and self.rules.aligned

    @property
    def players(self) -> int:
        return 1 if self.match_id is None else 2

    @property
    def lineup(self) -> Lineup | None:
        return self.match.lineup if self.match else None

    @property
    def match_goes_on(self) -> bool:
        return self.match is not None and self.number < self.match.length

    @property
    def costs_to_leave(self) -> bool:
        """Whether a new game would count this one as lost, or end a match that has a score."""
        match_has_a_score = self.match_goes_on if self.ended_at else self.number > 1
        return match_has_a_score or self.state.in_progress

    @property
    def is_started(self) -> bool:
        """Whether the player would miss this game if it were taken off the board."""
        state = self.state
        if state.over:
            return False
        return bool(self.match or state.guesses or state.hand.stamp or state.helped)

    @property
    def guesser_had_help(self) -> bool:
        """A codemaker's look at their own secret costs the record, but is nobody's help."""
        return self.helped and (self.players == 1 or self.coached or self.codebreaker_looked)

    @property
    def codebreaker(self) -> str:
        """The name of who guesses, in a game for two."""
        return self.match.names[1 - codemaker_side(self.number)] if self.match else ""

    @cached_property
    def rules(self) -> Rules:
        return Rules.from_key(self.rules_key)

    @cached_property
    def state(self) -> State:
        """This game as the rules see it. One query, however many rows have been played."""
        return self.state_with(_stored_rows(game=self.pk))

    @property
    def told(self) -> Told:
        """How far the coach has explained it, as stored just now."""
        stored = Game.objects.filter(pk=self.pk).values_list("explanation__told", flat=True)
        return Told.read(stored.first() or ())

    def note_stored(self, **columns: object) -> None:
        """Take on values that an UPDATE has stored. `state` is worked out again when it is used."""
        for name, value in columns.items():
            setattr(self, name, value)
        with suppress(AttributeError):
            del self.state

    def state_with(self, stored_rows: Iterable[Sequence[Any]]) -> State:
        """For those who read the rows of many games at once, each as `STORED_ROW`."""
        kind, rules, rows = self.traits, self.rules, sorted(map(tuple, stored_rows))
        turns = [
            Turn(read_code(pegs, rules), tuple(map(Pin, pins or "")), bool(by_person))
            for _row, pegs, pins, by_person in rows
        ]
        return State(
            rules=rules,
            secret=read_code(self.secret, rules) if self.secret else (),
            hand=Hand(
                pegs=read_row(self.hand_pegs, rules),
                pinned=read_row(self.hand_pinned, rules),
                stamp=self.hand_stamp,
                pins=read_pins(self.hand_pins, gaps=True),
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
            "hand_pegs": write_row(state.hand.pegs),
            "hand_pinned": write_row(state.hand.pinned),
            "hand_pins": "".join(state.hand.pins),
            "hand_stamp": state.hand.stamp,
            "undone_rows": " ".join(
                f"{write_row(turn.guess)}:{''.join(turn.pins)}" for turn in state.undone
            ),
        }
