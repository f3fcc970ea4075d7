"""Players and their games."""

import uuid
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.rows import ROW_LENGTH, Guess
from games.models.together import NAME_LENGTH, Challenge, Daily, Match
from games.preferences import Preferences
from games.rules import Pin, Rules, codemaker, computer, play, read_code, read_row, write_row
from games.rules.codes import Code, draw_secret
from games.rules.match import codemaker_side
from games.rules.presets import NEWCOMER
from games.rules.scoring import read_pins
from games.rules.state import Hand, Outcome, Phase, State, Turn

ON_THE_BOARD = ("ordinary", "computer")  # the kinds of game that take one another's place
SEALED = ("daily", "challenge")  # the kinds whose secret other people play too
# `Game.guesser_had_help`, for queries.
GUESSER_HAD_HELP = Q(helped=True, match__isnull=True) | Q(coached=True) | Q(codebreaker_looked=True)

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


class Player(Preferences):
    """A guest, known by the hash of the token in a browser's cookie, or a user."""

    token_hash = models.CharField(max_length=64, unique=True, null=True, blank=True)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, null=True, blank=True
    )
    on_leaderboards = models.BooleanField(_("on the leaderboards"), default=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    last_move_on = models.DateField(_("last move"), default=timezone.localdate)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [
            models.Index(
                fields=["id"], condition=Q(on_leaderboards=False), name="unlisted_players"
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(token_hash__isnull=False) ^ Q(user__isnull=False),
                name="player_is_guest_or_user",
            ),
        ]

    def __str__(self) -> str:
        return str(self.user) if self.user else _("Guest %(number)s") % {"number": self.pk}

    def first_game(self) -> "Game":
        """The unsaved game that a newcomer is shown.

        Its id follows from the token or the user, so every tab is on the same game before
        anything is stored.
        """
        who = self.token_hash or f"user {self.user_id}"
        game_id = uuid.uuid5(uuid.NAMESPACE_OID, f"first game of {who}")
        return Game.dealt(player=self, rules=NEWCOMER.rules, id=game_id)

    def game_in_hand(self) -> "Game":
        if self.pk is None:
            return self.first_game()
        return self.games.get(in_hand=True, kind__in=ON_THE_BOARD)

    def games_set_aside(self) -> models.QuerySet["Game"]:
        """The newest first. Only signing in brings a second game to a board."""
        if self.user_id is None:
            return Game.objects.none()
        games = Game.objects.filter(player_id=self.pk, in_hand=False, ended_at=None)
        return games.order_by("-started_at")


class Game(models.Model):
    class Kind(models.TextChoices):
        ORDINARY = "ordinary", _("Ordinary")
        COMPUTER = "computer", _("The computer guesses")
        DAILY = "daily", _("Daily game")
        CHALLENGE = "challenge", _("Challenge")
        DRAFT = "draft", _("New challenge")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="games")
    kind = models.CharField(_("kind"), max_length=16, choices=Kind, default=Kind.ORDINARY)
    rules_key = models.CharField(_("rules"), max_length=64)
    match = models.ForeignKey(
        Match, on_delete=models.CASCADE, null=True, blank=True, related_name="games"
    )
    number = models.PositiveSmallIntegerField(_("number in the match"), default=1)
    daily = models.ForeignKey(
        Daily, on_delete=models.PROTECT, null=True, blank=True, related_name="games"
    )
    challenge = models.ForeignKey(
        Challenge, on_delete=models.SET_NULL, null=True, blank=True, related_name="games"
    )
    # A finished daily game or challenge that a guest and their account had both played.
    second_try = models.BooleanField(default=False)
    friend = models.CharField(_("name in a challenge"), max_length=NAME_LENGTH, blank=True)
    secret = models.CharField(max_length=ROW_LENGTH, blank=True)
    # The game on the player's board. A finished game stays there until the next one starts.
    # An unfinished game that is not in hand is set aside. Kinds with a board apart stay in hand.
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
    # With two players: the shield was opened on the codebreaker's turn.
    codebreaker_looked = models.BooleanField(default=False, db_default=False)
    # For the leaderboards: a solo game, started while signed in, and not struck since.
    ranked = models.BooleanField(_("ranked"), default=False)
    hand_pegs = models.CharField(max_length=ROW_LENGTH)
    hand_pinned = models.CharField(max_length=ROW_LENGTH)
    hand_pins = models.CharField(max_length=ROW_LENGTH, blank=True)
    hand_stamp = models.PositiveBigIntegerField(default=0)
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [
            models.Index(fields=["player", "-ended_at"], name="history_of_a_player"),
            models.Index(fields=["player", "rules_key", "-started_at"], name="recent_of_a_player"),
            models.Index(fields=["-started_at"], name="newest_games"),
            models.Index(fields=["rules_key", "-started_at", "-id"], name="newest_games_by_rules"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["match", "number"],
                condition=Q(match__isnull=False),
                name="one_game_per_number_in_a_match",
            ),
            models.UniqueConstraint(
                fields=["player"],
                condition=Q(in_hand=True, kind__in=ON_THE_BOARD),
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
        if self.kind == self.Kind.DRAFT and self.ended_at:
            return self.sent_as.get_absolute_url()
        return reverse("games:apart", args=[self.pk]) if self.is_apart else reverse("games:board")

    def refresh_from_db(
        self, using: Any = None, fields: Any = None, from_queryset: Any = None
    ) -> None:
        """If one deferred column is needed so are the others, and one query brings them all."""
        fields = fields and {*fields, *self.get_deferred_fields()}
        super().refresh_from_db(using, fields, from_queryset)

    @classmethod
    def dealt(cls, *, player: Player, rules: Rules, secret: Code = (), **fields: object) -> Self:
        """A new, unsaved game. For a solo game that is given no secret, the computer draws one."""
        game = cls(player=player, rules_key=rules.key, **fields)
        if game.match or game.kind == cls.Kind.DRAFT:
            state = codemaker.start(rules)
        elif game.kind == cls.Kind.COMPUTER:
            state = computer.start(rules)
        else:
            state = play.start(rules, secret or draw_secret(rules))
            game.ranked = player.user_id is not None and not secret
        for name, value in cls.columns(state).items():
            setattr(game, name, value)
        return game

    @property
    def is_apart(self) -> bool:
        """Whether it has a board of its own, and leaves the player's ordinary game alone."""
        return self.kind not in ON_THE_BOARD

    @property
    def pins_by_hole(self) -> bool:
        """Whether the codemaker must place each pin: with no secret, nobody else can align them."""
        return self.kind == self.Kind.COMPUTER and self.rules.aligned

    @property
    def players(self) -> int:
        return 1 if self.match_id is None else 2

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
        return self.state_with(Guess.objects.filter(game=self.pk).values_list(*STORED_ROW))

    def state_with(self, stored_rows: Iterable[Sequence[Any]]) -> State:
        """For those who read the rows of many games at once, each as `STORED_ROW`."""
        rules, rows = self.rules, sorted(map(tuple, stored_rows))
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
            two_players=self.players == 2,
            computer_guesses=self.kind == self.Kind.COMPUTER,
            sealed=self.kind in SEALED,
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
        }
