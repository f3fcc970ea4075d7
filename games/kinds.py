"""The table of kinds: what each way to play is, and where its own code lies.

Code asks a game's kind, and never compares its name. A kind has no defaults, so a new one has to
answer every question. docs/architecture.md has the steps for adding one.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.db.models import Q
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

from games.rules import Row
from games.rules.codemaker import Answer
from games.rules.state import State

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Dotted:
    """A function or class by its dotted path, so that this module imports none of them."""

    path: str

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return import_string(self.path)(*args, **kwargs)


@dataclass(frozen=True, kw_only=True)
class Kind:
    # What it is called
    name: str  # as stored in `Game.kind`
    label: StrOrPromise
    shows_label: bool  # in the history, and in a shared result
    mode: str | None  # its folder in games/modes/ and in templates/games/modes/
    # Where its mode's `offer.html` stands: as a "section" or a "link", in "play", "together"
    # or "learn".
    offered_as: tuple[str, str] | None

    # How it is played
    # Its value and label under Players on /new/. None if its mode has a page that starts it.
    players_choice: tuple[int, StrOrPromise] | None
    start: Callable[..., State]  # given the rules, and the secret if that is shared
    confirm_code: Callable[[State, Row], State]
    confirm_hints: Callable[[State, Answer], State]
    player_guesses: bool  # or else the solver does
    in_a_match: bool
    has_own_board: bool  # or else it takes the place of the game at /
    address_once_over: Callable[[Any], str] | None  # given the game. None for its board
    presenter: Callable[..., Any]  # `Presenter`, or the mode's subclass of it
    # Given a query of its games: locks what they share, in order of id. It is called before their
    # player is locked, for a move, a merge or a deletion.
    lock_first: Callable[[Any], None] | None
    referee: Callable[..., Any] | None  # the mode's subclass of `Referee`

    # What keeps its secret
    shared_by: str | None  # the lookup, from `Game`, of what ties all who play the same secret
    shield_can_open: bool  # before the end
    # Given a finished game: whether its secret may be shown yet. None for at once.
    shows_secret_at_end: Callable[[Any], bool] | None
    hidden_from_admin: Callable[[], Q] | None  # picks the games whose rows would betray a secret
    allows_coach: bool
    can_be_sent: bool  # as a challenge

    # What it counts for
    sets_records: bool
    is_ranked: bool
    counts_in_statistics: bool
    shows_progress: bool  # in rows without luck, unless it had help
    is_in_history: bool  # and among the unfinished games under Play

    def __post_init__(self) -> None:
        gives_it_away = self.shield_can_open or self.can_be_sent or not self.hidden_from_admin
        needs_a_board = self.shared_by or self.lock_first
        faults = {
            "a shared secret must be kept": self.shared_by and gives_it_away,
            "a shared secret sets no record": self.shared_by and self.sets_records,
            "only what sets records is ranked": self.is_ranked and not self.sets_records,
            "/new/ starts only the current game": self.players_choice and self.has_own_board,
            "what others share needs its own board": needs_a_board and not self.has_own_board,
        }
        for rule, is_broken in faults.items():
            if is_broken:
                raise ValueError(f"The kind {self.name!r} cannot be so: {rule}.")


SOLO = Kind(
    name="ordinary",
    label=_("Ordinary"),
    shows_label=False,
    mode=None,
    offered_as=None,
    players_choice=(1, _("1 player")),
    start=Dotted("games.rules.play.start_with_any_secret"),
    confirm_code=Dotted("games.rules.codemaker.confirm_code"),
    confirm_hints=Dotted("games.rules.codemaker.confirm_hints"),
    player_guesses=True,
    in_a_match=False,
    has_own_board=False,
    address_once_over=None,
    presenter=Dotted("games.board.presenter.Presenter"),
    lock_first=None,
    referee=None,
    shared_by=None,
    shield_can_open=True,
    shows_secret_at_end=None,
    hidden_from_admin=None,
    allows_coach=True,
    can_be_sent=True,
    sets_records=True,
    is_ranked=True,
    counts_in_statistics=True,
    shows_progress=True,
    is_in_history=True,
)
# Stored under the same name, and told apart by `Game.match`.
MATCH = Kind(
    name="ordinary",
    label=_("Ordinary"),
    shows_label=False,
    mode="match",
    offered_as=("link", "together"),
    players_choice=(2, _("2 players")),
    start=Dotted("games.rules.codemaker.start"),
    confirm_code=Dotted("games.rules.codemaker.confirm_code"),
    confirm_hints=Dotted("games.rules.codemaker.confirm_hints"),
    player_guesses=True,
    in_a_match=True,
    has_own_board=False,
    address_once_over=None,
    presenter=Dotted("games.modes.match.presenter.MatchPresenter"),
    lock_first=None,
    referee=Dotted("games.modes.match.moves.MatchReferee"),
    shared_by=None,
    shield_can_open=True,
    shows_secret_at_end=None,
    hidden_from_admin=None,
    allows_coach=True,
    can_be_sent=True,
    sets_records=True,
    is_ranked=False,
    counts_in_statistics=True,
    shows_progress=False,
    is_in_history=True,
)
COMPUTER = Kind(
    name="computer",
    label=_("The computer guesses"),
    shows_label=True,
    mode="computer",
    offered_as=("link", "play"),
    players_choice=(0, _("Computer guesses")),
    start=Dotted("games.modes.computer.moves.start"),
    confirm_code=Dotted("games.rules.computer.show_code"),
    confirm_hints=Dotted("games.modes.computer.moves.confirm_hints"),
    player_guesses=False,
    in_a_match=False,
    has_own_board=False,
    address_once_over=None,
    presenter=Dotted("games.modes.computer.presenter.ComputerPresenter"),
    lock_first=None,
    referee=None,
    shared_by=None,
    shield_can_open=False,
    shows_secret_at_end=None,
    hidden_from_admin=None,
    allows_coach=False,
    can_be_sent=False,
    sets_records=False,
    is_ranked=False,
    counts_in_statistics=False,
    shows_progress=False,
    is_in_history=True,
)
DAILY = Kind(
    name="daily",
    label=_("Daily game"),
    shows_label=True,
    mode="daily",
    offered_as=("section", "play"),
    players_choice=None,
    start=Dotted("games.rules.play.start"),
    confirm_code=Dotted("games.rules.codemaker.confirm_code"),
    confirm_hints=Dotted("games.rules.codemaker.confirm_hints"),
    player_guesses=True,
    in_a_match=False,
    has_own_board=True,
    address_once_over=None,
    presenter=Dotted("games.modes.daily.presenter.DailyPresenter"),
    lock_first=None,
    referee=None,
    shared_by="daily",
    shield_can_open=False,
    shows_secret_at_end=None,
    hidden_from_admin=Dotted("games.modes.daily.models.still_played"),
    allows_coach=True,
    can_be_sent=False,
    sets_records=False,
    is_ranked=False,
    counts_in_statistics=True,
    shows_progress=True,
    is_in_history=True,
)
CHALLENGE = Kind(
    name="challenge",
    label=_("Challenge"),
    shows_label=True,
    mode="challenges",
    offered_as=("link", "together"),
    players_choice=None,
    start=Dotted("games.rules.play.start"),
    confirm_code=Dotted("games.rules.codemaker.confirm_code"),
    confirm_hints=Dotted("games.rules.codemaker.confirm_hints"),
    player_guesses=True,
    in_a_match=False,
    has_own_board=True,
    address_once_over=None,
    presenter=Dotted("games.modes.challenges.presenter.FriendPresenter"),
    lock_first=None,
    referee=None,
    shared_by="challenge",
    shield_can_open=False,
    shows_secret_at_end=None,
    hidden_from_admin=Dotted("games.modes.challenges.models.still_played"),
    allows_coach=True,
    can_be_sent=False,
    sets_records=False,
    is_ranked=False,
    counts_in_statistics=True,
    shows_progress=False,
    is_in_history=True,
)
# The board on which a challenge's secret is placed.
DRAFT = Kind(
    name="draft",
    label=_("New challenge"),
    shows_label=True,
    mode="challenges",
    offered_as=None,
    players_choice=None,
    start=Dotted("games.rules.codemaker.start"),
    confirm_code=Dotted("games.rules.codemaker.send_code"),
    confirm_hints=Dotted("games.rules.codemaker.confirm_hints"),
    player_guesses=True,
    in_a_match=False,
    has_own_board=True,
    address_once_over=Dotted("games.modes.challenges.models.link_of"),
    presenter=Dotted("games.modes.challenges.presenter.DraftPresenter"),
    lock_first=None,
    referee=None,
    shared_by=None,
    shield_can_open=False,
    shows_secret_at_end=None,
    hidden_from_admin=Dotted("games.modes.challenges.models.still_played"),
    allows_coach=False,
    can_be_sent=False,
    sets_records=False,
    is_ranked=False,
    counts_in_statistics=False,
    shows_progress=False,
    is_in_history=True,
)
ROOM = Kind(
    name="room",
    label=_("Room"),
    shows_label=True,
    mode="rooms",
    offered_as=("section", "together"),
    players_choice=None,
    start=Dotted("games.rules.play.start"),
    confirm_code=Dotted("games.rules.codemaker.confirm_code"),
    confirm_hints=Dotted("games.rules.codemaker.confirm_hints"),
    player_guesses=True,
    in_a_match=False,
    has_own_board=True,
    address_once_over=None,
    presenter=Dotted("games.modes.rooms.presenter.RoomPresenter"),
    lock_first=Dotted("games.modes.rooms.locks.lock_rooms_played_in"),
    referee=Dotted("games.modes.rooms.referee.RoundReferee"),
    shared_by="entry__round",
    shield_can_open=False,
    shows_secret_at_end=Dotted("games.modes.rooms.models.shows_secret"),
    hidden_from_admin=Dotted("games.modes.rooms.models.still_played"),
    allows_coach=False,
    can_be_sent=False,
    sets_records=False,
    is_ranked=False,
    counts_in_statistics=True,
    shows_progress=False,
    is_in_history=True,
)
# The board on which a room's codemaker places the secret.
ROOM_DRAFT = Kind(
    name="room_draft",
    label=_("Your code"),
    shows_label=True,
    mode="rooms",
    offered_as=None,
    players_choice=None,
    start=Dotted("games.rules.codemaker.start"),
    confirm_code=Dotted("games.rules.codemaker.send_code"),
    confirm_hints=Dotted("games.rules.codemaker.confirm_hints"),
    player_guesses=True,
    in_a_match=False,
    has_own_board=True,
    address_once_over=Dotted("games.modes.rooms.models.address_of"),
    presenter=Dotted("games.modes.rooms.presenter.CodemakerPresenter"),
    lock_first=Dotted("games.modes.rooms.locks.lock_rooms_placed_for"),
    referee=Dotted("games.modes.rooms.referee.DraftReferee"),
    shared_by=None,
    shield_can_open=False,
    shows_secret_at_end=None,
    hidden_from_admin=Dotted("games.modes.rooms.models.still_played"),
    allows_coach=False,
    can_be_sent=False,
    sets_records=False,
    is_ranked=False,
    counts_in_statistics=False,
    shows_progress=False,
    is_in_history=True,
)
LESSON = Kind(
    name="lesson",
    label=_("Lesson"),
    shows_label=True,
    mode="lessons",
    offered_as=("section", "learn"),
    players_choice=None,
    start=Dotted("games.rules.play.start"),
    confirm_code=Dotted("games.rules.codemaker.confirm_code"),
    confirm_hints=Dotted("games.rules.codemaker.confirm_hints"),
    player_guesses=True,
    in_a_match=False,
    has_own_board=True,
    address_once_over=None,
    presenter=Dotted("games.modes.lessons.presenter.LessonPresenter"),
    lock_first=None,
    referee=None,
    shared_by=None,
    shield_can_open=False,
    shows_secret_at_end=None,
    hidden_from_admin=None,
    allows_coach=False,
    can_be_sent=False,
    sets_records=False,
    is_ranked=False,
    counts_in_statistics=False,
    shows_progress=False,
    is_in_history=False,
)

TABLE = (SOLO, MATCH, COMPUTER, DAILY, CHALLENGE, DRAFT, ROOM, ROOM_DRAFT, LESSON)
DEFAULT = SOLO  # what a newcomer is shown


def named(name: str, *, in_a_match: bool = False) -> Kind:
    for kind in TABLE:
        if (kind.name, kind.in_a_match) == (name, in_a_match):
            return kind
    raise ValueError(f"{name!r} is not a kind of game{' for two' if in_a_match else ''}.")
