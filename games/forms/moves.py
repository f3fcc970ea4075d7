"""What the board sends, checked and turned into the values that moves take."""

from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from games.board import wording
from games.rules import Malformed, Pin, Row, Rules, read_row
from games.rules.codemaker import Answer
from games.rules.codes import toggle_peg, write_peg
from games.rules.play import Placement
from games.rules.ruleset import ROWS
from games.rules.scoring import read_pins
from games.rules.state import SECRET_ROW


class StampField(forms.IntegerField):
    def __init__(self) -> None:
        # Up to the largest whole number that JavaScript holds exactly.
        super().__init__(min_value=0, max_value=2**53 - 1, required=False)


class RowField(forms.CharField):
    def __init__(self, rules: Rules, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.rules = rules

    def clean(self, value: Any) -> Row | None:
        text = super().clean(value)
        try:
            return read_row(text, self.rules) if text else None
        except Malformed as error:
            raise forms.ValidationError(wording.reason(error)) from error


class PlacementForm(forms.Form):
    """The board's form. With no JavaScript to apply a tap, it comes as `colour` and `hole`."""

    def __init__(self, data: QueryDict, rules: Rules) -> None:
        super().__init__(data)
        self.colours = {write_peg(peg): peg for peg in rules.palette}
        self.fields = {
            "row": forms.IntegerField(min_value=SECRET_ROW, max_value=rules.last_row),
            "pegs": RowField(rules),
            "pinned": RowField(rules),  # the locked pegs, as moves that wait in browsers name them
            "stamp": StampField(),
            "hole": forms.IntegerField(min_value=1, max_value=rules.pegs, required=False),
            "colour": forms.ChoiceField(
                choices=[(sign, sign) for sign in self.colours],
                required=False,
                error_messages={"invalid_choice": _("That colour is not in this game.")},
            ),
        }

    @property
    def lacks_colour(self) -> bool:
        return bool(self.cleaned_data["hole"]) and not self.cleaned_data["colour"]

    def placement(self) -> Placement:
        data = self.cleaned_data
        pegs, locked, hole = data["pegs"], data["pinned"], data["hole"]
        if hole and data["colour"]:
            colour = self.colours[data["colour"]]
            if pegs[hole - 1] == locked[hole - 1] == colour:  # Its lock goes out with it.
                locked = toggle_peg(locked, hole=hole, colour=colour)
            pegs = toggle_peg(pegs, hole=hole, colour=colour)
        return Placement(row=data["row"], pegs=pegs, locked=locked, stamp=data["stamp"])


class AnswerForm(forms.Form):
    """The hint panel's form."""

    row = forms.IntegerField(min_value=1, max_value=ROWS[-1])
    pins = forms.CharField(required=False)
    stamp = StampField()

    def __init__(self, data: QueryDict, *, by_hole: bool = False) -> None:
        super().__init__(data)
        self.by_hole = by_hole

    def clean_pins(self) -> tuple[Pin, ...]:
        try:
            return read_pins(self.cleaned_data["pins"], gaps=self.by_hole)
        except Malformed as error:
            raise forms.ValidationError(wording.reason(error)) from error

    def answer(self) -> Answer:
        return Answer(**self.cleaned_data)


class StepForm(forms.Form):
    """Asking for a step by its number lets a second copy of the request get the same one."""

    step = forms.IntegerField(min_value=1, required=False)


def step_asked_for(request: HttpRequest) -> int | None:
    form = StepForm(request.GET)
    require_valid(form)
    number: int | None = form.cleaned_data["step"]
    return number


def require_valid(form: forms.BaseForm) -> None:
    """For forms that a page fills in itself, where an error is no player's slip but a 400."""
    if not form.is_valid():
        raise BadRequest(" ".join(f"{name}: {errors[0]}" for name, errors in form.errors.items()))
