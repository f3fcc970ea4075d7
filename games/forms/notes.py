from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.forms.moves import StampField
from games.moves.notes import COLOUR_MARKS, PEG_MARKS, TIPS, Note
from games.rules import Rules
from games.rules.codes import write_peg


class NoteForm(forms.Form):
    """`spot` is the sign of a colour, or a played peg as in "2:1"."""

    def __init__(self, data: QueryDict, rules: Rules) -> None:
        super().__init__(data)
        self.colours = {write_peg(peg): peg for peg in rules.palette}
        pegs = [f"{row + 1}:{hole + 1}" for row in range(rules.rows) for hole in range(rules.pegs)]
        marks = COLOUR_MARKS if data.get("spot") in self.colours else PEG_MARKS
        self.fields = {
            "spot": forms.ChoiceField(
                choices=[(spot, spot) for spot in (*self.colours, *pegs)],
                error_messages={"invalid_choice": _("This board has no such colour or peg.")},
            ),
            "mark": forms.ChoiceField(choices=[(mark, mark) for mark in marks], required=False),
            "stamp": StampField(),
        }

    def note(self) -> Note:
        spot, mark, stamp = (self.cleaned_data[name] for name in ("spot", "mark", "stamp"))
        if spot in self.colours:
            return Note(colour=self.colours[spot], mark=mark, stamp=stamp)
        row, hole = map(int, spot.split(":"))
        return Note(row=row, hole=hole, mark=mark, stamp=stamp)


class TipForm(forms.Form):
    tip = forms.ChoiceField(choices=[(tip, tip) for tip in TIPS])
