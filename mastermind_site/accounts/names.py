"""What an account or a player may be called."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.models.names import JOINERS, is_like_a_guests, key, tidy

__all__ = ["LONGEST", "key", "tidy", "validate"]

LONGEST = 30


def validate(name: str) -> None:
    has_controls = any(
        unicodedata.category(sign) in ("Cc", "Cf", "Cs") and sign not in JOINERS for sign in name
    )
    if has_controls or not key(name):
        raise ValidationError(_("A name cannot hold control characters."))
    if len(tidy(name)) > LONGEST:
        raise ValidationError(_("A name has at most %(most)d characters.") % {"most": LONGEST})
    if is_like_a_guests(name):
        raise ValidationError(_("That is what a guest is called. Choose another name."))
