"""Reading what a page says, sentence by sentence, and checking each against brute force.

To add a sentence, copy its English into a `@claim`, with each blank named after one of `BLANKS`.
The check gets the `Facts` of the game and the blanks' values, and asserts what the words say.
"""

import re
from collections import defaultdict
from functools import cache
from html import unescape
from typing import NamedTuple

from django.utils.html import strip_tags

COLOURS = ["empty", "red", "blue", "green", "yellow", "purple", "orange"]
PEG = f"(?:{'|'.join(COLOURS)})"
NUMBER = r"\d+(?:,\d{3})*"


class Peg(NamedTuple):
    colour: int
    hole: int  # from 1, or 0 if none is named


def list_of(pattern):
    return rf"{pattern}(?:(?:, | and | or ){pattern})*"


def number(text):
    return int(text.replace(",", ""))


def numbers(text):
    return [int(digits) for digits in re.findall(r"\d+", text)]


def pegs(text):
    found = re.findall(rf"({PEG})(?: in hole (\d))?", text)
    return [Peg(COLOURS.index(name), int(hole or 0)) for name, hole in found]


def colours(text):
    return tuple(peg.colour for peg in pegs(text))


def codes(text):
    return [colours(code) for code in re.findall(r"\[.*?\]", text)]


def times(text):
    return {"once": 1, "twice": 2}.get(text) or int(text[0])


def statement(text):
    """A test of a code, for clauses such as "hole 1 is red, and the code has no blue"."""
    clauses = [_clause(clause) for clause in re.split("; and |; |, and ", text)]
    return lambda code: all(clause(code) for clause in clauses)


def _clause(text):
    named, often = colours(text), re.search(r"once|twice|\d times", text)
    count, holes = often and times(often[0]), [hole - 1 for hole in numbers(text)]
    some, places = list_of(PEG), list_of(r"\d")
    meanings = {
        f"holes? {places} (is|are) {PEG}": lambda code: {code[h] for h in holes} == {*named},
        f"hole {places} is not {some}|{PEG} is not in hole {places}": (
            lambda code: not {code[hole] for hole in holes} & {*named}
        ),
        f"{some} (is|are) in the code": lambda code: {*named} <= {*code},
        f"the code has no {some}": lambda code: not {*named} & {*code},
        f"{PEG} is in the code exactly .+": lambda code: code.count(*named) == count,
        f"{PEG} is in the code at least .+": lambda code: code.count(*named) >= count,
        f"{some} cannot be there more than .+": lambda code: max(map(code.count, named)) <= count,
    }
    (meaning,) = (test for pattern, test in meanings.items() if re.fullmatch(pattern, text))
    return meaning


# The names that a blank may have, what it may hold, and how that is read.
BLANKS = {
    "n count row other hole before after": (NUMBER, number),
    "rows holes": (list_of(r"\d+"), numbers),
    "figure then now": (r"-?\d+\.\d", float),
    "average coachs": (r"\d+\.\d\d", float),
    "peg": (PEG, COLOURS.index),
    "pegs": (list_of(rf"(?:one more )?{PEG}(?: in hole \d)?"), pegs),
    "codes": (list_of(r"\[[a-z, ]+\]"), codes),
    "times": (r"once|twice|\d times", times),
    "hint would": (r"\d black, \d white", lambda text: tuple(numbers(text))),
    "facts": (r"[^.]+", statement),
    "words": (r"[^.]+", str),
}
_BLANKS = {name: kind for names, kind in BLANKS.items() for name in names.split()}
_BLANK = re.compile(r"\{(\w+)\}|%\(\w+\)[sd]")


class Claim(NamedTuple):
    sentence: str
    pattern: re.Pattern
    check: object


CLAIMS = []


def claim(*sentences):
    def register(check):
        CLAIMS.extend(Claim(sentence, _pattern(sentence), check) for sentence in sentences)
        _first_claim.cache_clear()
        return check

    return register


def no_claim(*sentences):
    """For what says nothing about a game, such as what to press."""
    claim(*sentences)(lambda game, **blanks: None)


def _pattern(sentence):
    pattern, seen = "", set()
    for place, part in enumerate(re.split(r"\{(\w+)\}", sentence)):
        if place % 2 == 0:
            pattern += re.escape(part)
        else:
            pattern += f"(?P={part})" if part in seen else f"(?P<{part}>{_BLANKS[part][0]})"
            seen.add(part)
    return re.compile(pattern + "(?: |$)")


def as_read(html):
    """A code that is drawn becomes its colours, in square brackets."""
    html = re.sub(r'role="img" aria-label="(.*?)">', r">[\1]", html)
    return " ".join(unescape(strip_tags(html)).split())


@cache  # Much is said again and again.
def _first_claim(text):
    """The one that reads furthest, and of those the one that leaves least to its blanks."""
    found = [(one, match) for one in CLAIMS if (match := one.pattern.match(text))]
    return max(found, key=lambda pair: (pair[1].end(), len(pair[0].sentence)), default=None)


class Reader:
    def __init__(self):
        self.reached = set()
        self.faults = defaultdict(list)  # by sentence

    def read(self, html, game):
        text = as_read(html)
        while text:
            if not (found := _first_claim(text)):
                self.faults["No check"].append(text)
                return
            one, match = found
            self.reached.add(one.sentence)
            blanks = {name: _BLANKS[name][1](value) for name, value in match.groupdict().items()}
            try:
                one.check(game, **blanks)
            except AssertionError:
                self.faults[one.sentence].append(f"{match[0].strip()} ({game})")
            text = text[match.end() :]
