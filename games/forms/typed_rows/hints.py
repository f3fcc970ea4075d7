"""A hint, in the spellings that people use."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.forms.typed_rows.text import Unreadable

BLACK = r"blacks?|bulls?|ner[oi]|tor[oi]|sorte?|tyre?"
WHITE = r"whites?|cows?|bianc(?:o|hi)|(?:mu|va)cc(?:a|he)|hvide?|ko|køer"
PINS = r"pins?|pegs?|chiodin[oi]|pinde?"
AND = r"and|e|og|&"
# Black, then white. B is either, so the other letter decides: 1A0B, 1 bull, 1 nero 0 bianchi.
LETTER_PAIRS = ("bw", "ab", "bc", "nb", "sh")

_NUMBERS = {
    word: count
    for count, words in enumerate(
        (
            "no zero nessun nessuno nessuna nul ingen",
            "one un uno una en én et",
            "two due to",
            "three tre",
            "four quattro fire",
            "five cinque fem",
            "six sei seks",
        )
    )
    for word in words.split()
}
_COUNT = rf"([0-9]|{'|'.join(_NUMBERS)})"
_LABEL = rf"(?:(?:{PINS})\s+)?({BLACK}|{WHITE}|[{''.join(LETTER_PAIRS)}])(?:\s+(?:{PINS}))?"
_COUNT_FIRST = rf"{_COUNT}\s*{_LABEL}"
_LABEL_FIRST = rf"{_LABEL}\s*(?:[=:]\s*)?{_COUNT}"
_BETWEEN = rf"[\s,;/|+-]*(?:(?:{AND})\s*)?"
_TWO_DECIMALS = r"([0-9])\.0[\s,;|]+([0-9])\.0"
# In "5 1 cows", 5 is the last peg. In "1,0 COWS:0,1", the word is the next guess.
_NO_LABEL_NEXT = rf"(?!\s(?:{BLACK}|{WHITE})\b(?![\w-]*:[0-9],))"
_TWO_NUMBERS = rf"0?([0-9])(?:\s*[,;/|+.-]\s*|\s+)([0-9]|(?<=[0-9]{{2}}.)0[0-9]){_NO_LABEL_NEXT}"
# In "red blue black:1,0", the colon ends a guess.
_ONE_LABEL_FIRST = rf"(?!\w+\s*:){_LABEL_FIRST}{_NO_LABEL_NEXT}"
_BLACK_DOTS, _WHITE_DOTS = "●⚫", "○⚪"


class TypedHint(NamedTuple):
    counts: tuple[tuple[str, int], ...] = ()  # each with its word or letter, or "" for none
    places: str = ""  # a pin for each hole, such as "b.w."

    @property
    def is_two_numbers(self) -> bool:
        return any(not label for label, _count in self.counts)

    @property
    def letters(self) -> set[str]:
        return {label for label, _count in self.counts if len(label) == 1}

    def black_and_white(self, *, letters: str, white_first: bool) -> tuple[int, int]:
        if self.is_two_numbers:
            (_label, first), (_label, second) = self.counts
            return (second, first) if white_first else (first, second)
        by_black = {
            bool(label == letters[:1] or re.fullmatch(BLACK, label)): count
            for label, count in self.counts
        }
        if len(by_black) < len(self.counts):
            raise Unreadable(_("The hint counts one kind of pin twice."))
        return by_black.get(True, 0), by_black.get(False, 0)


def cut_hint(text: str, pegs: int) -> tuple[TypedHint, str] | None:
    """The hint that the text starts with, and the text that follows it."""
    lower = "".join(sign.lower()[0] for sign in text)  # Sign for sign, to keep their places.

    def starts_with(pattern: str) -> re.Match[str] | None:
        whole = rf"[\s()\[\]]*(?:{pattern})(?:\s*[)\]])*(?:[.!]\s*$|(?=$|[\s,;/|]))"
        return re.match(whole, lower)

    if match := starts_with(_TWO_DECIMALS) or starts_with(_TWO_NUMBERS):
        hint = _labelled(("", ""), match.groups())
    elif match := starts_with(r"none|nothing|no pins|niente|nessun chiodino|ingen pinde|intet"):
        hint = TypedHint()
    elif match := starts_with(rf"{_COUNT_FIRST}(?:{_BETWEEN}{_COUNT_FIRST})?"):
        hint = _labelled(match.groups()[1::2], match.groups()[::2])
    elif match := starts_with(rf"{_LABEL_FIRST}{_BETWEEN}{_LABEL_FIRST}") or starts_with(
        _ONE_LABEL_FIRST
    ):
        hint = _labelled(match.groups()[::2], match.groups()[1::2])
    elif match := starts_with(r"([0-6])([0-6])"):
        hint = _labelled(("", ""), match.groups())
    elif match := starts_with(rf"([bw.](?:[\s,]*[bw.]){{{pegs - 1}}})(?!\.)"):
        hint = TypedHint(places=re.sub(r"[\s,]", "", match[1]))
    elif match := starts_with(r"([bw](?:[\s,]+[bw])+$|[bw]+)(?!\.)"):
        # Not one for each hole, so they tell no places.
        pins = match[1]
        hint = TypedHint(tuple((pin, pins.count(pin)) for pin in "bw" if pin in pins))
    elif match := starts_with(rf"(?:[{_BLACK_DOTS}{_WHITE_DOTS}]\ufe0f?\s?)+"):
        black, white = (sum(map(match[0].count, dots)) for dots in (_BLACK_DOTS, _WHITE_DOTS))
        hint = TypedHint((("black", black), ("white", white)))
    else:
        return None
    return hint, text[match.end() :]


def pair_of_letters(letters: set[str]) -> str | None:
    """The letter for black and the letter for white, if these are of one pair."""
    return next((pair for pair in LETTER_PAIRS if letters <= set(pair)), None)


def _labelled(labels: Iterable[str | None], counts: Iterable[str | None]) -> TypedHint:
    return TypedHint(
        tuple(
            (label, _number(count))
            for label, count in zip(labels, counts, strict=True)
            if label is not None and count is not None
        )
    )


def _number(word: str) -> int:
    return int(word) if word.isdigit() else _NUMBERS[word]
