"""Finding a name, whatever its case."""

import re
import unicodedata

from django.db.models import Q


def containing(term: str, *fields: str) -> Q:
    """In upper or lower case. SQLite folds only ASCII, as does PostgreSQL in some locales."""
    lookup = "icontains"
    if not term.isascii():
        letters = unicodedata.normalize("NFC", term)
        cases = (sorted({letter, letter.lower(), letter.upper()}) for letter in letters)
        lookup, term = "regex", "".join(f"(?:{'|'.join(map(re.escape, case))})" for case in cases)
    return Q(*((f"{field}__{lookup}", term) for field in fields), _connector=Q.OR)
