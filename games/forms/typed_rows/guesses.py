"""A guess, in the spellings that people use."""

import re
from functools import cache
from typing import NamedTuple, TypeAlias

from django.conf import settings
from django.utils import translation

from games.board import wording
from games.forms.typed_rows.symbols import in_capitals
from games.forms.typed_rows.text import WORD
from games.rules import EMPTY

TypedPeg: TypeAlias = str | int  # a sign that the symbols give a meaning, or a peg by its name


class TypedGuess(NamedTuple):
    words: tuple[str, ...]
    pegs: tuple[TypedPeg, ...]

    @property
    def is_regular(self) -> bool:
        """Whether it is surely one guess, with no row number or pin caught up in it."""
        sizes = {1 if is_one_peg(word) else len(word) for word in self.words}
        kinds = {peg.isdigit() for peg in self.pegs if isinstance(peg, str)}
        return len(self.words) == 1 or (len(sizes) == 1 and len(kinds) <= 1)


def read_guess(text: str, pegs: int) -> TypedGuess:
    words = re.findall(WORD, text)
    # A dash is the empty hole, unless there is one between every two pegs.
    if len(words) == 1 and len(parts := words[0].split("-")) == pegs and all(parts):
        words = parts
    names = pegs_by_name() if len(words) > 1 else {}
    if not all(map(is_one_peg, words)):  # In "10 13", 10 is two pegs.
        names = {name: peg for name, peg in names.items() if name != "10"}
    typed: list[TypedPeg] = []
    for word in words:
        if word.lower() in names:
            typed.append(names[word.lower()])
        else:
            typed.extend(EMPTY if sign == "-" else sign for sign in in_capitals(word))
    return TypedGuess(tuple(words), tuple(typed))


def is_one_peg(word: str) -> bool:
    return len(word) == 1 or word.lower() in pegs_by_name()


@cache
def pegs_by_name() -> dict[str, int]:
    pegs = {"10": 10, "gray": 10, "empty": EMPTY, "vuoto": EMPTY, "tom": EMPTY}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            pegs |= {str(name).lower(): peg for peg, name in enumerate(wording.COLOURS, start=1)}
    return pegs
