from dataclasses import replace
from itertools import product

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.forms.moves import StampField
from games.moves.notes import COLOUR_MARKS, GRID_MARKS, PEG_MARKS, TIPS, Note
from games.rules import Rules


class NoteForm(forms.Form):
    """`spot` is the sign of a colour, a played peg as in "2:1", or in a grid "3@2"."""

    def __init__(self, data: QueryDict, rules: Rules, *, with_grid: bool = False) -> None:
        super().__init__(data)
        holes, rows = range(1, rules.pegs + 1), range(1, rules.last_row + 1)
        cells = product(rules.palette, holes) if with_grid else ()
        possible = [
            *((Note(colour=colour, mark=""), COLOUR_MARKS) for colour in rules.palette),
            *((Note(row=row, hole=hole, mark=""), PEG_MARKS) for row, hole in product(rows, holes)),
            *((Note(colour=colour, hole=hole, mark=""), GRID_MARKS) for colour, hole in cells),
        ]
        by_spot = {note.spot: (note, marks) for note, marks in possible}
        self.blank, marks = by_spot.get(data.get("spot", ""), (Note(mark=""), PEG_MARKS))
        self.fields = {
            "spot": forms.ChoiceField(
                choices=[(spot, spot) for spot in by_spot],
                error_messages={"invalid_choice": _("This board has no such colour or peg.")},
            ),
            "mark": forms.ChoiceField(choices=[(mark, mark) for mark in marks], required=False),
            "stamp": StampField(),
        }

    def note(self) -> Note:
        return replace(self.blank, mark=self.cleaned_data["mark"], stamp=self.cleaned_data["stamp"])


class TipForm(forms.Form):
    tip = forms.ChoiceField(choices=[(tip, tip) for tip in TIPS])
