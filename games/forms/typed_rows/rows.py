"""The rows on one line, for a given number of pegs.

A line may have several, since the shell's words are read as one line. A hint ends a row, and a
guess must have exactly the board's pegs, so a wrong cut between two rows cannot pass unnoticed.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.board import wording
from games.forms.typed_rows.guesses import TypedGuess, is_one_peg, read_guess
from games.forms.typed_rows.hints import TypedHint, cut_hint
from games.forms.typed_rows.text import WORD, Line, Unreadable, excerpt
from games.rules import errors
from games.rules.ruleset import PEGS

ROW_WORDS = (
    r"row|guess|turn|try|attempt|move|round|clue|hint|riga|tentativo|turno|mossa|indizio"
    r"|række|gæt|tur|forsøg|runde|spor"
)

_END_OF_GUESS = r":|=>?|-{1,2}>|[→⇒⟶➔➜]|(?<=[^\W\d]{3})\.\s"
_ROW_NUMBER = re.compile(
    rf"(?:(?:{ROW_WORDS})\s#?|#\s?)[0-9]{{1,2}}(?:[.):]|\b)(?:\s-(?=\s\w\w))?"
    rf"|(?:{ROW_WORDS}):\s(?=\w{{3}}.*[0-9])"
    r"|[0-9]{1,2}(?:\.\s|\)|:)|\([0-9]{1,2}\)(?!\s?,?\s?\(\w\))|[•*>]\s",
    re.IGNORECASE,
)


class TypedRow(NamedTuple):
    line: Line
    text: str  # as it was typed
    guess: TypedGuess
    hint: TypedHint

    def unreadable(self, cause: str) -> Unreadable:
        return self.line.unreadable(cause, row=self.text)


def rows_on(line: Line, pegs: int, *, has_symbols: bool) -> Iterator[TypedRow]:
    text = line.text
    while text := re.sub(r"^[\s,;/|]+", "", text):
        cut = [
            (read_guess(guess, pegs), *found)
            for guess, after in _cuts(without_row_number(text), pegs)
            if "." not in guess and (found := cut_hint(after, pegs))
        ]
        if not cut:
            message = _("“%(text)s” is not a guess with its pins, such as 1122:1,0.")
            raise line.unreadable(message % {"text": excerpt(text)})
        guess, hint, rest = next((one for one in cut if len(one[0].pegs) == pegs), cut[0])
        row = TypedRow(line, text.removesuffix(rest).strip(), guess, hint)
        if not has_symbols:
            _check_names(row)
        if len(guess.pegs) != pegs:
            raise row.unreadable(_wrong_length(guess, pegs))
        yield row
        text = rest


def without_row_number(text: str) -> str:
    """Without the likes of "1.", "(1)", "Guess 1:" or a bullet."""
    match = _ROW_NUMBER.match(text)
    return text[match.end() :].lstrip() if match else text


def _cuts(text: str, pegs: int) -> Iterator[tuple[str, str]]:
    """Where the guess may end: at a mark, or, as that may be a hint's or a later row's, a gap."""
    if mark := re.search(_END_OF_GUESS, text):
        yield text[: mark.start()], text[mark.end() :]
    if words := list(islice(re.finditer(WORD, text), pegs)):
        end = words[-1 if is_one_peg(words[0][0]) else 0].end()
        if not mark or end <= mark.start():
            yield text[:end], re.sub(r"^[\s,;/|]*(?:(?<=\s)-\s)?", "", text[end:])


def _check_names(row: TypedRow) -> None:
    words = row.guess.words
    if len(words) > 2:
        for word in words:
            if not is_one_peg(word) and re.search("[k-z]", word, re.IGNORECASE):
                message = _("“%(word)s” is not a peg. The colours are %(colours)s.")
                names = ", ".join(map(str, wording.COLOURS))
                raise row.unreadable(message % {"word": excerpt(word), "colours": names})


def _wrong_length(guess: TypedGuess, pegs: int) -> str:
    given = len(guess.pegs)
    if given > PEGS[-1]:
        return wording.reason(errors.PegsOutOfRange(least=PEGS[0], most=PEGS[-1]))
    cause = wording.reason(errors.WrongLength(pegs=pegs, given=given))
    if given < pegs and len(guess.words) == 1 and guess.words[0].isdigit():
        return " ".join([cause, _("If a spreadsheet dropped a 0 from its start, put that back.")])
    return cause
