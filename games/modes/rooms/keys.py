"""A room's key: five consonants, so that none looks like a digit and none spells a word."""

import re
import secrets
import unicodedata

LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
LENGTH = 5


def draw_key() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(LENGTH))


def read_key(text: str) -> str | None:
    """In any case, with spaces or dashes, or inside a link. None if it cannot be a key."""
    text = unicodedata.normalize("NFKC", text).upper()
    if in_a_link := re.search(r"/ROOMS/([^/?#\s]+)", text):
        text = in_a_link[1]
    key = re.sub(r"[\W_]+", "", text)
    return key if re.fullmatch(f"[{LETTERS}]{{{LENGTH}}}", key) else None
