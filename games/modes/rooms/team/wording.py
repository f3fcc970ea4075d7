"""What is said of a team and its rival."""

from collections import Counter
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.modes.rooms.models import Seat, TeamRound
from games.rules.race import Result


class TeamScore(NamedTuple):
    """In rounds won."""

    team: int
    computer: int
    drawn: int

    @classmethod
    def of(cls, rounds: QuerySet[TeamRound]) -> "TeamScore":
        results = Counter(rounds.values_list("result", flat=True))
        return cls(results[Result.WON], results[Result.LOST], results[Result.DRAWN])

    @property
    def in_words(self) -> str:
        return _("Team %(team)d, computer %(computer)d") % self._asdict()


def who_chooses(chooser: Seat | None, row: int) -> str:
    if chooser is None:
        return _("Waiting for the host to choose row %(row)d") % {"row": row}
    return _("%(name)s chooses row %(row)d") % {"name": chooser.own_name, "row": row}


def own_rows(rows: int) -> str:
    return ngettext(
        "You found the code in %(rows)d row!", "You found the code in %(rows)d rows!", rows
    ) % {"rows": rows}


def rivals_rows(team: TeamRound) -> str:
    if team.rivals_rows is None:
        return _("The computer did not solve it")
    return ngettext(
        "The computer needed %(rows)d row", "The computer needed %(rows)d rows", team.rivals_rows
    ) % {"rows": team.rivals_rows}


def round_verdict(result: Result) -> str:
    return {
        Result.WON: _("The team wins the round!"),
        Result.DRAWN: _("The round is a draw"),
        Result.LOST: _("The computer wins the round"),
    }[result]


def match_verdict(score: TeamScore) -> str:
    if score.team == score.computer:
        return _("A draw")
    return _("The team wins!") if score.team > score.computer else _("The computer wins")


def fitting_proposals(team: TeamRound) -> str:
    """Of the row that was played last."""
    if not team.proposals:
        return ""
    return ngettext(
        "Row %(row)d: %(fitting)d of %(made)d proposal could have been the code.",
        "Row %(row)d: %(fitting)d of %(made)d proposals could have been the code.",
        team.proposals,
    ) % {"row": team.rows_used, "fitting": team.fitting_proposals, "made": team.proposals}
