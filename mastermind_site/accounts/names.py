"""Account names: any script, and one name however it is cased or composed."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LONGEST = 30
# Invisible, but Persian, Indic scripts and emoji are written with them.
_JOINERS = "\u200c\u200d"


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def key(name: str) -> str:
    """The same for all names that differ only by case, Unicode form or spacing."""
    return tidy("".join(sign for sign in tidy(name).casefold() if sign not in _JOINERS))


def validate(name: str) -> None:
    has_controls = any(
        unicodedata.category(sign) in ("Cc", "Cf", "Cs") and sign not in _JOINERS for sign in name
    )
    if has_controls or not key(name):
        raise ValidationError(_("A name cannot hold control characters."))
    if len(tidy(name)) > LONGEST:
        raise ValidationError(_("A name has at most %(most)d characters.") % {"most": LONGEST})
