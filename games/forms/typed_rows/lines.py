"""Guesses and their hints, in the spellings that people type after `solve`.

The shell may have cut a row into words, so they are all read as one text. A hint ends a row, and
a guess must have exactly the board's pegs, so a wrong cut between two rows cannot pass unnoticed.
"""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.utils import translation

from games.board import wording
from games.forms.typed_rows.text import Unreadable
from games.rules import EMPTY
from games.rules.codes import write_peg

_GAP = r"[\s,;/|+()\[\]]"
_END_OF_GUESS = r":|=>?|->|→"
_COUNT = r"(?:[0-9]{1,2}|no|zero|one|two|three|four|five|six)"
_NUMBERS = {"no": 0, "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_PIN = r"(?:blacks?|whites?|b|w)(?:\s+p(?:in|eg)s?)?"
_AND = r"(?:[\s,;/+&-]|and)*"
_LABELLED_COUNTS = (
    rf"{_COUNT}\s*{_PIN}(?:{_AND}{_COUNT}\s*{_PIN})?",
    rf"{_PIN}\s*=?\s*{_COUNT}(?:{_AND}{_PIN}\s*=?\s*{_COUNT})?",
)
# What the keys for these signs give on a Japanese, Chinese or Arabic keyboard, or after pasting.
_OTHER_SIGNS = {
    ",": "、\N{ARABIC COMMA}",
    ".": "。",
    "/": "・",
    "-": "ー\N{MINUS SIGN}\N{HYPHEN}\N{EN DASH}",
    "[": "「【",
    "]": "」】",
}
_AS_ASCII = {ord(other): sign for sign, others in _OTHER_SIGNS.items() for other in others}


class TypedRow(NamedTuple):
    text: str  # as it was typed
    guess: str  # as `games.rules.read_code` takes it
    hint: tuple[int, int] | str  # black and white, or a pin for each hole


def as_on_an_english_keyboard(text: str) -> str:
    """With plain digits, letters, signs and spaces for full-width ones and the like."""
    text = unicodedata.normalize("NFKC", text).translate(_AS_ASCII)
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def read_rows(text: str, *, pegs: int) -> list[TypedRow]:
    rows, text = [], as_on_an_english_keyboard(text)
    while text := re.sub(r"^[\s,;/|]+", "", text):
        guess, after_guess = _cut_after_guess(text, pegs)
        found = _read_hint(after_guess, pegs)
        if found is None or "." in guess:
            raise Unreadable(f"{text!r} is not a guess with its pins, such as 1122:1,0.")
        hint, rest = found
        typed = text.removesuffix(rest).strip()
        rows.append(TypedRow(typed, _read_guess(guess, pegs), hint))
        text = rest
    return rows


def _cut_after_guess(text: str, pegs: int) -> tuple[str, str]:
    # The "=" of "b=1" belongs to a hint.
    mark = re.search(rf"(?<!\s[bw])(?<!black)(?<!white)(?:{_END_OF_GUESS})|:", text, re.IGNORECASE)
    if mark:
        return text[: mark.start()], text[mark.end() :]
    words = list(re.finditer(rf"(?:(?!{_GAP}).)+", text))[:pegs]
    if not words:
        return text, ""
    a_word_a_peg = len(_as_sign(words[0][0])) == 1
    end = words[-1 if a_word_a_peg else 0].end()
    return text[:end], text[end:].lstrip(",;/|")


def _read_guess(text: str, pegs: int) -> str:
    words = [word for word in re.split(_GAP, text) if word]
    # A dash is the empty hole, unless there is one between every two pegs.
    if len(words) == 1 and len(parts := words[0].split("-")) == pegs and all(parts):
        words = parts
    if len(words) == 1:
        return _as_sign(words[0])
    for word in words:
        if re.search("[k-z]", _as_sign(word), re.IGNORECASE):
            names = ", ".join(map(str, wording.COLOURS))
            raise Unreadable(f"{word!r} is not a peg. The colours are {names}.")
    return "".join(map(_as_sign, words))


def _as_sign(word: str) -> str:
    return _signs_by_name().get(word.lower(), word)


@cache
def _signs_by_name() -> dict[str, str]:
    pegs = {"10": 10, "gray": 10, "empty": EMPTY}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            pegs |= {str(name).lower(): peg for peg, name in enumerate(wording.COLOURS, start=1)}
    return {name: write_peg(peg) for name, peg in pegs.items()}


def _read_hint(text: str, pegs: int) -> tuple[tuple[int, int] | str, str] | None:
    """The hint that the text starts with, and the text that follows it."""

    def starts_with(pattern: str) -> re.Match[str] | None:
        whole = rf"[\s()\[\]]*({pattern})(?:\s*[)\]])?(?=$|[\s,;/|])"
        return re.match(whole, text, re.IGNORECASE)

    if match := starts_with(r"([0-9]{1,2})(?:\s*[,;/+.-]\s*|\s+)([0-9]{1,2})"):
        return (int(match[2]), int(match[3])), text[match.end() :]
    if match := starts_with("|".join(_LABELLED_COUNTS)):
        return _labelled_counts(match[1]), text[match.end() :]
    if match := starts_with(r"([0-6])([0-6])"):
        return (int(match[2]), int(match[3])), text[match.end() :]
    if match := starts_with(r"none|nothing|no pins"):
        return (0, 0), text[match.end() :]
    if match := starts_with(rf"[bw.](?:[\s,]*[bw.]){{{pegs - 1}}}"):
        return re.sub(r"[\s,]", "", match[1].lower()), text[match.end() :]
    if match := starts_with(r"[bw]+"):  # Not one for each hole, so they tell no places.
        pins = match[1].lower()
        return (pins.count("b"), pins.count("w")), text[match.end() :]
    return None


def _labelled_counts(text: str) -> tuple[int, int]:
    words = re.findall(rf"{_COUNT}|{_PIN}", text.lower())
    pins = [word[0] for word in words if word[0] in "bw"]
    counts = [int(_NUMBERS.get(word, word)) for word in words if word[0] not in "bw"]
    if len(set(pins)) < len(pins):
        raise Unreadable(f"{text!r} counts one kind of pin twice.")
    told = dict(zip(pins, counts, strict=True))
    return told.get("b", 0), told.get("w", 0)
