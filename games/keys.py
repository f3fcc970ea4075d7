"""Keys that people read out and type: consonants, so that none looks like a digit or a word."""

import re
import secrets
import unicodedata

LETTERS = "BCDFGHJKLMNPQRSTVWXZ"


def draw(length: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(length))


def read(text: str, *, length: int, in_a_link_after: str) -> str | None:
    """In any case, with spaces or dashes, or inside a link. None if it cannot be a key."""
    text = unicodedata.normalize("NFKC", text).upper()
    if in_a_link := re.search(rf"{in_a_link_after.upper()}([^/?#\s]+)", text):
        text = in_a_link[1]
    key = re.sub(r"[\W_]+", "", text)
    return key if re.fullmatch(f"[{LETTERS}]{{{length}}}", key) else None
