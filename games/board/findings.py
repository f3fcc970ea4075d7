"""What a template shows of a position: the colours that each hole can have, and the codes."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board import phrases, wording
from games.board.wording import PegNames
from games.rules import Code, Rules, write_row
from games.rules.codes import write_peg
from games.rules.findings import Findings


class Column(NamedTuple):
    """For one hole."""

    label: str
    colours: list[tuple[str, bool]]  # each one's sign, and whether it is possible


class ShownCode(NamedTuple):
    pegs: str
    names: str
    stands_out: bool = False


class ShownFindings(NamedTuple):
    columns: list[Column]
    codes: list[ShownCode]
    unlisted: int
    suggestion: ShownCode


def shown_findings(
    findings: Findings,
    rules: Rules,
    names: PegNames,
    *,
    stands_out: Callable[[Code], bool] = lambda code: False,
) -> ShownFindings:
    return ShownFindings(
        columns=columns_of(findings.holes, rules, names),
        codes=[
            ShownCode(write_row(code), names.row(code), stands_out(code)) for code in findings.codes
        ],
        unlisted=findings.codes_left - len(findings.codes),
        suggestion=ShownCode(write_row(findings.suggestion), names.row(findings.suggestion)),
    )


def columns_of(holes: Sequence[Collection[int]], rules: Rules, names: PegNames) -> list[Column]:
    return [
        Column(
            _("Hole %(hole)d can be: %(pegs)s")
            % {"hole": hole, "pegs": names.row(tuple(c for c in rules.palette if c in possible))},
            [(write_peg(colour), colour in possible) for colour in rules.palette],
        )
        for hole, possible in enumerate(holes, start=1)
    ]


def how_many_fit(codes: int) -> str:
    if not codes:
        return _("No code fits")
    text = ngettext("%(codes)s code fits", "%(codes)s codes fit", codes)
    return text % {"codes": wording.number(codes)}


def how_many_fitted(codes: int, *, before: int) -> str:
    return ngettext(
        "Before row %(row)d, %(codes)s code fitted",
        "Before row %(row)d, %(codes)s codes fitted",
        codes,
    ) % {"row": before, "codes": wording.number(codes)}


def contradiction_in_words(rows: Sequence[int]) -> str:
    if len(rows) == 1:
        text = _("With these rules, no code gives row %(rows)s those pins.")
    else:
        text = _(
            "Rows %(rows)s contradict each other. Leave out any one of them, and the others agree."
        )
    return text % {"rows": phrases.all_of(rows)}
