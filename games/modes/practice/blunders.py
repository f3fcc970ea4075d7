"""A player's latest blunders, as things to practise."""

from typing import NamedTuple

from django.db.models import Exists, F, OuterRef

from games.board.wording import PegNames
from games.models import Game, Player, RowReview
from games.modes.practice.models import PracticeGame
from games.moves.reviews import review_rows
from games.rules import read_code

GAMES_LOOKED_AT = 10
OFFERED = 5


class Blunder(NamedTuple):
    game: Game
    row: int
    pegs: str
    names: str
    is_mended: bool

    @property
    def picture(self) -> str:
        return f"again {'.' * len(self.pegs)} / blunder {self.pegs}"


class Blunders(NamedTuple):
    latest: list[Blunder]
    has_more_to_mark: bool

    @property
    def to_mend(self) -> Blunder | None:
        return next((blunder for blunder in self.latest if not blunder.is_mended), None)


def blunders_of(player: Player) -> Blunders:
    games = {game.pk: game for game in _latest_games(player)}
    played_well = RowReview.objects.played_well().filter(
        guess__game__practice__retries=OuterRef("guess"), guess__row=OuterRef("guess__row")
    )
    rows = (
        RowReview.objects.blunders()
        .filter(guess__game__in=list(games))
        .order_by("-guess__game__ended_at", "guess__row")
        .values_list("guess__game", "guess__row", "guess__pegs", Exists(played_well))
    )
    names = PegNames(player.marks)
    latest = [
        Blunder(games[pk], row, pegs, names.row(read_code(pegs, games[pk].rules)), is_mended)
        for pk, row, pegs, is_mended in rows[:OFFERED]
    ]
    unmarked = _unmarked_games(list(games.values()), latest)
    return Blunders(latest, bool(unmarked or _unmarked_tries(player)))


def mark_one_more(player: Player) -> bool:
    """One game, so that others have their turns at the solver. Returns whether it was stored."""
    if tries := _unmarked_tries(player):
        game, skip = tries[0].game, tries[0].given_rows
    elif games := _unmarked_games(_latest_games(player), blunders_of(player).latest):
        game, skip = games[0], 0
    else:
        return False
    review_rows(game, skip=skip)
    return RowReview.objects.filter(guess__game=game).exists()


def _latest_games(player: Player) -> list[Game]:
    """Those whose rows are surely the player's own."""
    played = Game.objects.of(player).in_history().with_a_row_played()
    guessed = played.of_kinds(
        lambda kind: kind.player_guesses and kind.players == 1 and not kind.shares_its_rows
    ).for_a_list()
    return [game for game in guessed[:GAMES_LOOKED_AT] if game.can_be_reviewed]


def _unmarked_games(games: list[Game], offered: list[Blunder]) -> list[Game]:
    """Those that could add to what is offered."""
    if len(offered) == OFFERED:
        games = games[: games.index(offered[-1].game)]
    rows = RowReview.objects.filter(guess__game__in=games)
    marked = set(rows.values_list("guess__game", flat=True))
    return [game for game in games if game.pk not in marked]


def _unmarked_tries(player: Player) -> list[PracticeGame]:
    """Their players left before the first row's mark had come."""
    marked = RowReview.objects.filter(guess__game=OuterRef("game"))
    tries = PracticeGame.objects.filter(
        ~Exists(marked), game__player=player.lookup_id, game__rows_used__gt=F("given_rows")
    )
    return list(tries.exclude(retries=None).order_by("-game__started_at")[:1])
