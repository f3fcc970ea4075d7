"""`manage.py solve`: the solver, for someone at a real board."""

import json
import re
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.forms.typed_rows.lines import (
    TypedRow,
    Unreadable,
    as_on_an_english_keyboard,
    read_rows,
)
from games.rules import Code, Rules, RulesError, errors, read_code, write_row


class Command(BaseCommand):
    help = "Tells how many codes still fit the rows played, and suggests the next guess."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--pegs", type=int, default=4, help="default: 4")
        parser.add_argument("--colours", "--colors", type=int, default=6, help="default: 6")
        parser.add_argument("--no-repeats", action="store_true", help="the secret has no repeats")
        parser.add_argument(
            "--empty", action="store_true", help="a hole may be empty; - implies it"
        )
        parser.add_argument(
            "--aligned", action="store_true", help="a pin for each hole; 1122:b.w. implies it"
        )
        parser.add_argument("--strict", action="store_true", help="guess only codes that fit")
        parser.add_argument("--json", action="store_true")
        parser.add_argument("rows", nargs="*", metavar="GUESS:B,W", help="such as 1122:1,0")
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
        from games.solver import remaining, suggest

        note = ""
        try:
            pegs = Rules(pegs=options["pegs"], colours=options["colours"]).pegs
            typed = read_rows(" ".join(rows), pegs=pegs)
            aligned = [row.hint for row in typed if isinstance(row.hint, str)]
            if aligned and not options["aligned"]:
                note = _note_on_aligned_hints(aligned[0])
            rules = Rules(
                pegs=pegs,
                colours=options["colours"],
                repeats=not options["no_repeats"],
                empty=options["empty"] or any("-" in row.guess for row in typed),
                aligned=options["aligned"] or bool(aligned),
                strict=options["strict"],
            )
            history = [_checked(row, rules) for row in typed]
            guess, left = write_row(suggest(rules, history)), remaining(rules, history)
        except (RulesError, Unreadable) as error:
            raise CommandError(f"{error} {note}".strip()) from error
        if options["json"]:
            self.stdout.write(json.dumps({"remaining": left, "guess": guess}))
        else:
            self.stdout.write(f"Codes left: {left}\nNext guess: {guess}")
        if note:
            (self.stderr if options["json"] else self.stdout).write(note)


def _is_part_of_a_row(word: str) -> bool:
    return word.startswith("-") and not re.fullmatch(r"-h|-v[0-3]?|--[a-z][a-z-]*(=[^,]*)?", word)


def _note_on_aligned_hints(pins: str) -> str:
    counts = f"{pins.count('b')},{pins.count('w')}"
    return (
        f"Took {pins} as aligned hints, each pin for the peg in its place. "
        f"If the pins are in no order, give their counts: GUESS:{counts}."
    )


def _checked(row: TypedRow, rules: Rules) -> tuple[Code, tuple[int, int] | str]:
    try:
        if not isinstance(row.hint, str) and sum(row.hint) > rules.pegs:
            raise errors.TooManyPins(holes=rules.pegs)
        return read_code(row.guess, rules), row.hint
    except RulesError as error:
        raise CommandError(f"{row.text}: {error}") from error
