"""The sentences of a supposition: each link of its chain, and what goes wrong at the end."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board.phrases import Phrases, all_of, fill
from games.rules.steps import Clash, Fault, Step, StepReason


def link_text(link: Step) -> str:
    """With blanks that `explaining` fills."""
    return {
        StepReason.SUPPOSE: _("Suppose that %(result)s."),
        StepReason.CODE_IS_FULL: _("Then all the code’s pegs are found: %(pegs)s."),
        StepReason.NOWHERE_ELSE: _("Then %(peg)s has nowhere else to go: %(result)s."),
        StepReason.ALL_PLACED: _("Then no other hole is %(peg)s."),
        StepReason.ONLY_THESE: _("To give row %(row)s its pins, %(result)s."),
        StepReason.ONLY_THESE_BLACK: _("To give row %(row)s its black pins, %(result)s."),
        StepReason.ALREADY_EXPLAINED: _("Then row %(row)s has no pin to spare, so %(result)s."),
        StepReason.BLACKS_EXPLAINED: _(
            "Then row %(row)s has no black pin to spare, so %(result)s."
        ),
    }[link.reason]


def what_goes_wrong(step: Step, clash: Clash, say: Phrases) -> SafeString:
    number = clash.number
    if number <= len(clash.examples):
        tried = ngettext(
            "that leaves only the code %(codes)s, and it does not fit row %(row)s.",
            "that leaves only the codes %(codes)s, and none of them fits row %(row)s.",
            number,
        )
    else:
        tried = _(
            "that leaves %(number)s codes, such as %(code)s, and none of them fits row %(row)s."
        )
    if others := [row for row in step.rows if row != clash.row]:
        start = ngettext("With row %(rows)s,", "With rows %(rows)s,", len(others))
    else:
        start = _("With what you know,")
    text = {
        Fault.TOO_MANY_BLACKS: ngettext(
            "But then row %(row)s would have earned more than one black pin.",
            "But then row %(row)s would have earned more than %(number)s black pins.",
            number,
        ),
        Fault.TOO_FEW_BLACKS: ngettext(
            "But then row %(row)s could not have earned its black pin.",
            "But then row %(row)s could not have earned %(number)s black pins.",
            number,
        ),
        Fault.TOO_MANY_PINS: ngettext(
            "But then row %(row)s would have earned more than one pin.",
            "But then row %(row)s would have earned more than %(number)s pins.",
            number,
        ),
        Fault.TOO_FEW_PINS: ngettext(
            "But then row %(row)s could not have earned its pin.",
            "But then row %(row)s could not have earned %(number)s pins.",
            number,
        ),
        Fault.HOLE_HAS_NO_COLOUR: _("But then no colour is left for hole %(hole)s."),
        Fault.COLOUR_HAS_NO_HOLE: _("But then there is no hole left for %(peg)s."),
        Fault.COLOUR_TOO_OFTEN: _("But then %(peg)s is in more holes than it can be."),
        Fault.TOO_MANY_PEGS: _("But then the code needs more than its %(number)s holes."),
        Fault.TOO_FEW_PEGS: _("But then too few pegs are left to fill %(number)s holes."),
        Fault.NO_CODE_FITS: f"{start} {tried}"
        if clash.row
        else _("But no code has that and all else that you know."),
    }[clash.fault]
    codes = [say.code(code) for code in clash.examples]
    values = {"rows": all_of(others), "codes": all_of(codes), "code": all_of(codes[:1])}
    return fill(text, **values, **clash._asdict(), peg=say.peg(clash.colour))
