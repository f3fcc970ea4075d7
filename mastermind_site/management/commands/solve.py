"""`manage.py solve`: the solver, for someone at a real board."""

import json
import re
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.text import get_text_list

from games.forms.typed_rows import (
    MOST_BYTES,
    Reading,
    Unreadable,
    read_rows,
    write_code,
    write_rows,
)
from games.forms.typed_rows.text import as_on_an_english_keyboard, too_long
from games.rules import errors

_AS_THE_READER_TAKES_THEM = ("pegs", "colours", "symbols", "empty", "aligned", "strict")


class Command(BaseCommand):
    help = "Tells how many codes still fit the rows played, and suggests the next guess."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--pegs", type=int, help="default: as in the rows, or 4")
        parser.add_argument(
            "--colours", "--colors", type=int, help="default: as the rows need, or 6"
        )
        parser.add_argument(
            "--symbols", default="", help="one for each colour, such as RGBYOP or 0-9"
        )
        parser.add_argument("--no-repeats", action="store_true", help="the secret has no repeats")
        parser.add_argument(
            "--empty", action="store_true", help="a hole may be empty; - implies it"
        )
        parser.add_argument(
            "--aligned", action="store_true", help="a pin for each hole; 1122:b.w. implies it"
        )
        parser.add_argument("--strict", action="store_true", help="guess only codes that fit")
        parser.add_argument("--json", action="store_true")
        parser.add_argument(
            "rows", nargs="*", metavar="GUESS:B,W", help="such as 1122:1,0; or - for standard input"
        )
        # So that flags may stand between rows.
        parser.parse_args = parser.parse_intermixed_args  # type: ignore[method-assign]

    def run_from_argv(self, argv: list[str]) -> None:
        # A shell does not cut words at a full-width space.
        typed = (part for word in argv[2:] for part in word.split("\N{IDEOGRAPHIC SPACE}"))
        plain = [word for word in map(as_on_an_english_keyboard, typed) if word != "--"]
        # With a space before it, a guess that starts with an empty hole is not taken for a flag.
        words = [f" {word}" if _is_part_of_a_row(word) else word for word in plain]
        super().run_from_argv([*argv[:2], *words])

    def handle(self, *args: Any, rows: list[str], **options: Any) -> None:
        from games.solver import codes_left, contradiction, remaining, suggest

        try:
            text = " ".join(rows)
            reading = read_rows(
                _standard_input() if text.strip() == "-" else text,
                repeats=not options["no_repeats"],
                **{name: options[name] for name in _AS_THE_READER_TAKES_THEM},
            )
        except Unreadable as error:
            raise CommandError(str(error)) from error
        rules, symbols, history, note = reading[:4]
        if not options["symbols"] and options["colours"] is None:
            note += " For other colours, give --colours or --symbols."
        try:
            guess = write_code(suggest(rules, history), symbols)
        except errors.NoCodeFits as error:
            culprits = _name_the_rows(contradiction(rules, history), reading)
            raise CommandError(f"{error} {culprits}\n{note}") from error
        left = remaining(rules, history)
        if options["json"]:
            codes = [write_code(code, symbols) for code in codes_left(rules, history)]
            self.stdout.write(json.dumps({"remaining": left, "guess": guess, "codes": codes}))
            self.stderr.write(note, style_func=str)
        else:
            self.stdout.write(f"Codes left: {left}\nNext guess: {guess}\n{note}")


def _is_part_of_a_row(word: str) -> bool:
    flag = r"-h|-v[0-3]?|--sy[a-z]*=.*|--[a-z][a-z-]*(=[^,]*)?"
    return word.startswith("-") and not re.fullmatch(flag, word)


def _standard_input() -> str:
    typed = sys.stdin.buffer.read(MOST_BYTES + 1)
    if len(typed) > MOST_BYTES:
        raise too_long()
    try:
        return typed.decode()
    except UnicodeDecodeError as error:
        raise CommandError("The input is not UTF-8 text. Save it as UTF-8.") from error


def _name_the_rows(numbers: tuple[int, ...], reading: Reading) -> str:
    rows = [
        f"{number} ({write_rows([reading.history[number - 1]], reading.symbols)})"
        for number in numbers
    ]
    if len(rows) == 1:
        return f"Row {rows[0]} is impossible by itself."
    return f"Rows {get_text_list(list(rows), 'and')} contradict each other."
