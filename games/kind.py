"""A kind of game: what its board allows, what it counts for, and what happens around its moves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from django import forms
from django.db.models import Q
from django.urls import reverse

from games.board.presenter import Presenter
from games.models import Game
from games.rules import Row, Rules, errors, play
from games.rules.codemaker import Answer
from games.rules.state import State

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Kind:
    """Each mode has a subclass or two, which say only how they differ from this.

    The defaults are the safe ones: the shield stays shut, there is no coach, nothing counts, and
    the admin sees no rows.
    """

    name: str  # as stored in `Game.kind_name`
    label: StrOrPromise
    shows_label = True  # in the history, and in a shared result
    presenter = Presenter()  # the board's words
    # A template in this folder takes the place of its namesake in games/board/.
    template_folder = ""
    related: Sequence[str] = ()  # what `subtitle` and `guessers_name` read, for `select_related`

    players = 1  # at this device
    player_guesses = True  # or else the solver does
    shares_its_rows = False  # with others, so that any row may be someone else's to confirm
    has_own_board = True  # or else it takes the place of the game at /
    is_in_history = True  # and among the unfinished games under Play

    shield_can_open = False  # before the end
    allows_coach = False
    offers_lessons = True  # to a newcomer, who would leave the board for them
    can_be_sent = False  # to friends, with its secret
    shared_by: str | None = None  # the lookup, from `Game`, of what ties all who play its secret

    sets_records = False
    is_ranked = False
    counts_in_statistics = False
    shows_progress = False  # in rows without luck, unless it had help

    # Whether its games can go into an account one by one, before the rest of their mode's data.
    stands_alone = False

    # For a kind that /new/ starts: its value and label under Players, and what else is asked.
    players_choice: tuple[int, StrOrPromise] | None = None
    setup_fields: Mapping[str, forms.Field] = {}

    def __init_subclass__(cls) -> None:
        gives_it_away = cls.shield_can_open or cls.can_be_sent
        faults = {
            "a shared secret must be kept": cls.shared_by and gives_it_away,
            "a shared secret sets no record": cls.shared_by and cls.sets_records,
            "a shared secret needs a board of its own": cls.shared_by and not cls.has_own_board,
            "only what sets records is ranked": cls.is_ranked and not cls.sets_records,
            "/new/ starts only the current game": cls.players_choice and cls.has_own_board,
        }
        for rule, is_broken in faults.items():
            if is_broken:
                raise TypeError(f"{cls.__name__} cannot be so: {rule}.")

    # Starting

    def start(self, rules: Rules) -> State:
        """No lock is held, so this may be slow."""
        return play.start_with_any_secret(rules)

    def suggested_setup(self, names: Sequence[str]) -> dict[str, Any]:
        """Values for `setup_fields`, given the names of the device's players."""
        return {}

    def check_setup(self, setup: Mapping[str, Any]) -> None:
        """Raises a `ValidationError` if the values of `setup_fields` do not go together."""

    def setup_of(self, game: Game) -> dict[str, Any]:
        return {}

    def after_start(self, game: Game, setup: Mapping[str, Any], follows: Game | None) -> None:
        """Within the transaction. `follows` is the game before, if that `has_next_game`."""

    def has_next_game(self, game: Game) -> bool:
        """For a kind that is played in a series."""
        return False

    def earlier_games(self, game: Game) -> Sequence[Game]:
        """Likewise."""
        return ()

    # Playing

    def catch_up(self, game: Game) -> bool:
        """With no lock held, before it is shown. Returns whether it has changed.

        It also comes before a move, but not before a peg or a row. So `after_move` has to refuse a
        row that is too late, and this follows.
        """
        return False

    def lock_what_is_shared(self, game: Game) -> None:
        """For a move, before its player is locked."""

    def before_placing(self, game: Game) -> None:
        """With no lock held. It may raise a `Refusal`. Most placements never reach `after_move`."""

    def after_move(self, game: Game) -> None:
        """After a move is saved, within its transaction. A `Refusal` undoes it."""

    def after_look(self, game: Game) -> None:
        """After the shield is opened before the end, likewise."""

    def after_refused_row(self, game: Game, row: int) -> None:
        """After a row is refused, with no lock held. It may raise a `Refusal`."""

    def confirm_code(self, game: Game, pegs: Row) -> Game:
        """The move of a person who places the secret."""
        raise errors.SecretPlaced

    def confirm_hints(self, game: Game, answer: Answer) -> Game:
        """The move of a person who scores a row."""
        raise errors.NoHintAwaited(row=answer.row)

    # Showing

    def address_of(self, game: Game) -> str:
        if self.has_own_board:
            return reverse("games:own_board", args=[game.pk])
        return reverse("games:board")

    def subtitle(self, game: Game) -> str:
        """What tells it from other games of its kind in a list."""
        return ""

    def guessers_name(self, game: Game) -> str:
        """If that is not simply the game's player."""
        return ""

    def shows_secret(self, game: Game) -> bool:
        """Whether the secret of a finished game may be shown yet."""
        return True

    def hidden_from_admin(self) -> Q | None:
        """Picks the games whose rows could betray a secret that someone can still play."""
        return Q(kind_name=self.name)

    def named_with(self, name: str) -> Q | None:
        """For the admin's search: picks the games that have this name in them."""
        return None
