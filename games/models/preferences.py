"""What a player can change in mid-game, because it makes the game no easier or harder."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Marks(models.TextChoices):
    COLOURS = "colours", _("Colours")
    NUMBERS = "numbers", _("Numbers")
    LETTERS = "letters", _("Letters")


class Side(models.TextChoices):
    LEFT = "left", _("Hints on the left")
    RIGHT = "right", _("Hints on the right")


class Dragging(models.TextChoices):
    MOVES = "moves", _("Dragging moves")
    COPIES = "copies", _("Dragging copies")


class PinOrder(models.TextChoices):
    SCATTERED = "scattered", _("Scattered")
    SORTED = "sorted", _("Blacks first")


class Theme(models.TextChoices):
    SYSTEM = "system", _("System")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


class Language(models.TextChoices):
    # Each in its own words, so that whoever cannot read the page can still find theirs.
    BROWSER = "browser", _("As the browser")
    ENGLISH = "en", "English"
    ITALIAN = "it", "Italiano"
    DANISH = "da", "Dansk"


class Preferences(models.Model):
    marks = models.CharField(_("Pegs"), max_length=10, choices=Marks, default=Marks.COLOURS)
    shapes = models.BooleanField(
        _("Shapes"), default=True, help_text=_("Each colour carries a shape of its own.")
    )
    hints_side = models.CharField(_("Hints"), max_length=10, choices=Side, default=Side.LEFT)
    pin_order = models.CharField(
        _("Pins"),
        max_length=10,
        choices=PinOrder,
        default=PinOrder.SCATTERED,
        db_default=PinOrder.SCATTERED,
    )
    large_pins = models.BooleanField(
        _("Large pins"), default=False, db_default=False, help_text=_("Hints are easier to see.")
    )
    ticks_and_rings = models.BooleanField(
        _("Ticks and rings"),
        default=False,
        db_default=False,
        help_text=_("Black pins are ticks and white pins are rings, with their counts."),
    )
    dragging = models.CharField(
        _("Inside the row"), max_length=10, choices=Dragging, default=Dragging.MOVES
    )
    quick_fill = models.BooleanField(
        _("Quick fill"), default=True, help_text=_("A tap on a colour fills the next open hole.")
    )
    auto_score = models.BooleanField(
        _("Always score for me"),
        default=False,
        help_text=_("With two players, the computer places the pins."),
    )
    sound = models.BooleanField(
        _("Sound"), default=True, help_text=_("For placing, confirming, winning and losing.")
    )
    flash = models.BooleanField(
        _("Flash"), default=False, help_text=_("The shield lights up when you choose a colour.")
    )
    theme = models.CharField(_("Theme"), max_length=10, choices=Theme, default=Theme.SYSTEM)
    language = models.CharField(
        _("Language"), max_length=10, choices=Language, default=Language.BROWSER
    )
    keys_anywhere = models.BooleanField(
        _("Type anywhere"),
        default=True,
        help_text=_("Keys work without a click on the board first."),
    )

    class Meta:
        abstract = True


PREFERENCE_NAMES = [field.name for field in Preferences._meta.fields]

# How the Italian game that Classico recalls was played.
CLASSICO_PREFERENCES = {"hints_side": Side.RIGHT, "dragging": Dragging.COPIES}
