"""Names of people: any script, and one name however it is cased or composed."""

import re
import unicodedata

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

NAME_LENGTH = 20
KEY_LENGTH = 18 * NAME_LENGTH  # Unicode has a sign that is spelt out as 18 letters.
# Invisible, but Persian, Indic scripts and emoji are written with them.
JOINERS = "\u200c\u200d"
# Those, variation selectors, and letters and signs that print as nothing.
_UNSEEN = re.compile(
    f"[{JOINERS}\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def key(name: str) -> str:
    """The same for all names that differ only by case, Unicode form or spacing."""
    return tidy(_UNSEEN.sub("", tidy(name).casefold()))


def is_like_a_guests(name: str) -> bool:
    """Such as "Guest 12", "guest#12" or "Gæst 12"."""
    numbered = re.fullmatch(r"([^\W\d_]+)[\W_]*\d+", key(name))
    if not numbered:
        return False
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            if numbered[1] == key(_("Guest %(number)s") % {"number": ""}):
                return True
    return False
