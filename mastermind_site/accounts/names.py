"""Account names: any script, and one name however it is cased or composed."""

import re
import unicodedata

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _

LONGEST = 30
# Invisible, but Persian, Indic scripts and emoji are written with them.
_JOINERS = "\u200c\u200d"
# Those, variation selectors, and letters and signs that print as nothing.
_UNSEEN = re.compile(
    f"[{_JOINERS}\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def key(name: str) -> str:
    """The same for all names that differ only by case, Unicode form or spacing."""
    return tidy(_UNSEEN.sub("", tidy(name).casefold()))


def validate(name: str) -> None:
    has_controls = any(
        unicodedata.category(sign) in ("Cc", "Cf", "Cs") and sign not in _JOINERS for sign in name
    )
    if has_controls or not key(name):
        raise ValidationError(_("A name cannot hold control characters."))
    if len(tidy(name)) > LONGEST:
        raise ValidationError(_("A name has at most %(most)d characters.") % {"most": LONGEST})
    if _is_like_a_guests(name):
        raise ValidationError(_("That is what a guest is called. Choose another name."))


def _is_like_a_guests(name: str) -> bool:
    """Such as "Guest 12", "guest#12" or "Gæst 12"."""
    numbered = re.fullmatch(r"([^\W\d_]+)[\W_]*\d+", key(name))
    if not numbered:
        return False
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            if numbered[1] == key(_("Guest %(number)s") % {"number": ""}):
                return True
    return False
