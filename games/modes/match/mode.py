from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.forms import model_to_dict
from django.utils.translation import gettext_lazy as _

from games import moves
from games.forms.names import NameField
from games.kind import Kind
from games.mode import Mode, Offer
from games.models import Game, Player
from games.models.search import containing
from games.modes.match.models import GameInMatch, Look, Match
from games.modes.match.presenter import MatchPresenter
from games.rules import Row, Rules, codemaker
from games.rules.codemaker import Answer
from games.rules.state import State

NAMES = ("first_name", "second_name")


class MatchGame(Kind):
    name = "match"
    label = _("Match")
    shows_label = False
    presenter = MatchPresenter()
    template_folder = "games/modes/match"
    related = ("in_match__match",)
    players = 2
    has_own_board = False
    shield_can_open = True
    allows_coach = True
    can_be_sent = True
    sets_records = True
    counts_in_statistics = True
    players_choice = (2, _("2 players"))
    setup_fields = {
        "first_name": NameField(label=_("Who hides the first code?"), default=_("Player 1")),
        "second_name": NameField(label=_("Who guesses first?"), default=_("Player 2")),
        "length": forms.TypedChoiceField(
            label=_("Match"),
            choices={2: _("2 games"), 4: _("4 games"), 6: _("6 games")},
            coerce=int,
            initial=2,
            required=False,
            empty_value=2,  # type: ignore[arg-type]
            widget=forms.RadioSelect,
        ),
    }

    def start(self, rules: Rules) -> State:
        return codemaker.start(rules)

    def suggested_setup(self, names: Sequence[str]) -> dict[str, Any]:
        return dict(zip(NAMES, names, strict=False))

    def check_setup(self, setup: Mapping[str, Any]) -> None:
        if setup["first_name"].casefold() == setup["second_name"].casefold():
            raise forms.ValidationError({"second_name": _("The two players need different names.")})

    def setup_of(self, game: Game) -> dict[str, Any]:
        return model_to_dict(game.in_match.match, list(self.setup_fields))

    def after_start(self, game: Game, setup: Mapping[str, Any], follows: Game | None) -> None:
        if follows:
            match, number = follows.in_match.match, follows.in_match.number + 1
        else:
            match, number = Match.objects.create(player=game.player, **setup), 1
        GameInMatch.objects.create(game=game, match=match, number=number)

    def has_next_game(self, game: Game) -> bool:
        return game.in_match.number < game.in_match.match.length

    def earlier_games(self, game: Game) -> list[Game]:
        return list(game.in_match.match.games.filter(in_match__number__lt=game.in_match.number))

    def after_look(self, game: Game) -> None:
        Look.objects.get_or_create(game=game, row=game.state.row)

    def confirm_code(self, game: Game, pegs: Row) -> Game:
        return moves.make_move(game, lambda state: codemaker.confirm_code(state, pegs))

    def confirm_hints(self, game: Game, answer: Answer) -> Game:
        return moves.make_move(game, lambda state: codemaker.confirm_hints(state, answer))

    def subtitle(self, game: Game) -> str:
        return str(game.in_match.match)

    def guessers_name(self, game: Game) -> str:
        return game.in_match.codebreaker

    def hidden_from_admin(self) -> None:
        return None

    def named_with(self, name: str) -> Q:
        matches = Match.objects.filter(containing(name, *NAMES))
        return Q(pk__in=GameInMatch.objects.filter(match__in=matches).values("game"))


class Matches(Mode):
    kinds = (MatchGame(),)
    offer = Offer("together", tiles="games/modes/match/offer.html")
    related = MatchGame.related

    def merge(self, *, guest: Player, into: Player) -> None:
        guest.matches.update(player=into)

    def rows_to_delete(self, player: Player) -> list[QuerySet[Any]]:
        return [player.matches.all()]

    def game_as_data(self, game: Game) -> dict[str, Any]:
        if not isinstance(game.kind, MatchGame):
            return {"match": None}
        return {"match": {**game.kind.setup_of(game), "number": game.in_match.number}}
