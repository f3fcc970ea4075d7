"""What the board shows when a game is over. A kind's presenter fills it in."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board.statistics import Bar, statistics_of
from games.models import Game
from games.rules import Rules
from games.rules.state import Outcome


@dataclass(frozen=True, slots=True, kw_only=True)
class Ending:
    look: str  # won, helped or lost
    title: str
    link: str  # at which others can play the same thing
    leads_to: str = ""  # from Next game on a board of its own, if not to the ordinary board
    badge: str = ""
    text: str = ""
    comparison: str = ""  # gives way to what a new record has to say
    bars: Sequence[Bar] = ()
    has_coachs_comment: bool = False  # from the solver, which the page then asks for
    easier: Rules | None = None
    suggests_learning: bool = False
    shared_lines: Sequence[str] = ()  # for a shared result


def link_to_rules(game: Game) -> str:
    choice = game.kind.players_choice
    players = {"players": choice[0]} if choice and choice[0] != 1 else {}
    return reverse("games:new", query={"rules": game.rules.key, **players})


def code_was_seen(game: Game) -> bool:
    """By the one who guessed. Earlier releases noted a solo player's look only as help."""
    had_other_help = game.guesser_had_help and not game.coached
    return game.codebreaker_looked or (had_other_help and game.kind.shield_can_open)


def is_first_loss(game: Game) -> bool:
    others = Game.objects.of(game.player).in_statistics().exclude(pk=game.pk)
    return not others.filter(outcome__in=(Outcome.LOST, Outcome.GAVE_UP)).exists()


def against_own_games(game: Game) -> tuple[str, list[Bar]]:
    """A win beside the player's other games with these rules, in words and as a chart."""
    own = Game.objects.of(game.player).in_statistics().played_with(game.rules, players=1)
    totals = next(iter(statistics_of(own)), None)
    if totals is None or totals.games < 2 or not game.kind.counts_in_statistics:
        return "", []
    others, beaten = totals.games - 1, totals.beaten_by(game)
    if beaten == others:
        text = _("Your best game with these rules.")
    elif beaten:
        text = ngettext(
            "Better than %(beaten)d of your %(others)d other games.",
            "Better than %(beaten)d of your %(others)d other games.",
            beaten,
        ) % {"beaten": beaten, "others": others}
    else:
        average = number_format(round(totals.average_rows or 0, 1), 1)
        text = _("Your wins take %(average)s rows on average.") % {"average": average}
    return text, totals.bars(own=game)
