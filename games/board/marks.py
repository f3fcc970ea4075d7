"""What is said of a row that the coach has looked at. Praise and blame follow from its mark."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.board import phrases, teaching, wording
from games.board.wording import PegNames
from games.rules import Code, Rules, score
from games.rules.findings import Mark, Mistake, Reviewed
from games.rules.misfits import StepReason, misfit
from games.rules.scoring import align, fits
from games.rules.state import Turn

LUCK_WORTH_A_WORD = 0.5  # rows
HALF_A_ROW_UNDER, MOST_OF_A_ROW_UNDER = 0.7, 0.95


@dataclass(frozen=True)
class MarkedRow:
    number: int
    reviewed: Reviewed
    rules: Rules
    turns: Sequence[Turn]  # of the whole game
    names: PegNames
    code_was_seen: bool = False

    @property
    def guess(self) -> Code:
        return self.turns[self.number - 1].guess

    @property
    def has_won(self) -> bool:
        return self.turns[self.number - 1].score.black == self.rules.pegs

    @property
    def is_the_last(self) -> bool:
        return self.number == self.rules.last_row

    @property
    def title(self) -> str:
        lost, mark = self.reviewed.rows_lost, self.reviewed.mark
        if self.has_won:
            text = _("Row %(row)d solved it")
        elif self.is_the_last and lost:
            text = _("Row %(row)d could not be the code")
        elif self.is_the_last:
            text = _("Row %(row)d was a fair last try")
        elif self.guess == self.reviewed.before.suggestion:
            text = _("Row %(row)d was the coach’s own guess")
        elif mark is Mark.BEST:
            text = _("Row %(row)d was about as good as the coach’s")
        elif mark is Mark.NONE:
            text = _("Row %(row)d was a fair guess")
        elif mark is Mark.SLIP:
            text = _("Row %(row)d cost you part of a row")
        elif lost < HALF_A_ROW_UNDER:
            text = _("Row %(row)d cost you about half a row")
        elif lost < MOST_OF_A_ROW_UNDER:
            text = _("Row %(row)d cost you most of a row")
        else:
            text = _("Row %(row)d cost you a whole row")
        return text % {"row": self.number}

    @property
    def reasons(self) -> list[str]:
        """There are none unless it was a slip or a blunder."""
        mistake = self.reviewed.mistake
        return list(filter(None, self._what_went_wrong(mistake))) if mistake else []

    @property
    def why(self) -> str:
        return phrases.sentences(*self.reasons)

    @property
    def outcome(self) -> str:
        before = self.reviewed.before.codes_left
        counts = {
            "before": wording.number(before),
            "after": wording.number(self.reviewed.codes_after),
        }
        if self.has_won and self.code_was_seen:
            return _("This is the code, which you had seen.")
        if self.has_won and before == 1:
            return _("Only one code was left, and you found it.")
        if self.has_won:
            return _("%(before)s codes still fitted, and you picked the right one.") % counts
        if self.is_the_last or self.reviewed.codes_after == before:
            return ""
        luck = 0 if self.code_was_seen else self.reviewed.luck
        if luck >= LUCK_WORTH_A_WORD:
            return _("Its hint was lucky, and left %(after)s of the %(before)s codes.") % counts
        if luck <= -LUCK_WORTH_A_WORD:
            return _("Its hint was unlucky, and left %(after)s of the %(before)s codes.") % counts
        return _("Its hint left %(after)s of the %(before)s codes.") % counts

    def could_not_tell_apart(self, code: Code) -> bool:
        """Whether this is one of the codes that `why` counts."""
        mistake = self.reviewed.mistake
        if not mistake or mistake.alike < 2 or self.is_the_last:
            return False
        hint_for = align if self.rules.aligned else score
        return fits(code, self.guess, hint_for(mistake.one_of_them, self.guess))

    def _what_went_wrong(self, mistake: Mistake) -> Iterator[str]:
        yield self._what_it_overlooked(mistake)
        before = self.reviewed.before.codes_left
        counts = {
            "alike": wording.number(mistake.alike),
            "before": wording.number(before),
            "coachs": wording.number(mistake.coachs_alike),
        }
        if self.is_the_last:
            yield _("The last row has to be the code.")
        elif before == 1:
            yield _("Only one code was left.")
        elif mistake.alike == 1:
            yield _("It could not win. The coach’s guess could, and tells nearly as much.")
        elif mistake.alike == before:
            yield _("All %(before)s codes give it the same pins, so it told you nothing.") % counts
        else:
            if any(score(mistake.one_of_them, self.guess)):
                text = _(
                    "%(alike)s of the %(before)s codes give it the same pins, so it could not "
                    "tell them apart."
                )
            else:
                text = _(
                    "%(alike)s of the %(before)s codes have none of its colours, so it could not "
                    "tell them apart."
                )
            yield text % counts
            if mistake.coachs_alike < mistake.alike:
                yield _("The coach’s guess leaves at most %(coachs)s.") % counts

    def _what_it_overlooked(self, mistake: Mistake) -> str:
        found = misfit(self.rules, self.guess, self.turns[: self.number - 1])
        if found is None:
            return ""
        if mistake.overlooked and found.reason is not StepReason.SAME_ROW:
            fact = phrases.Phrases(self.names).statement([mistake.overlooked])
            text = _("It overlooks what you knew after row %(row)s: %(fact)s.")
            return phrases.fill(text, row=mistake.known_after, fact=fact)
        return teaching.why_not(found, self.rules, self.turns)
