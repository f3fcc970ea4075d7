"""`manage.py solve`: the solver, for someone at a real board."""

import json
import re
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.rules import Code, Rules, RulesError, errors, read_code, write_row

_ROW = re.compile(r"([^:.]+):(?:([0-9]{1,2}),([0-9]{1,2})|([bw.]{3,6}))")


class Command(BaseCommand):
    help = "Tells how many codes still fit the rows played, and suggests the next guess."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--pegs", type=int, default=4, help="default: 4")
        parser.add_argument("--colours", type=int, default=6, help="default: 6")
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

    def run_from_argv(self, argv: list[str]) -> None:
        # A guess that starts with an empty hole would be taken for a flag.
        rows = [word for word in argv[2:] if ":" in word and "=" not in word]
        others = [word for word in argv if word not in rows and word != "--"]
        super().run_from_argv([*others, "--", *rows] if rows else argv)

    def handle(self, *args: Any, rows: list[str], **options: Any) -> None:
        from games.solver import remaining, suggest

        try:
            rules = Rules(
                pegs=options["pegs"],
                colours=options["colours"],
                repeats=not options["no_repeats"],
                empty=options["empty"] or any("-" in row.partition(":")[0] for row in rows),
                aligned=options["aligned"] or any("," not in row for row in rows),
                strict=options["strict"],
            )
            history = [_read(row, rules) for row in rows]
            guess, left = write_row(suggest(rules, history)), remaining(rules, history)
        except RulesError as error:
            raise CommandError(error) from error
        if options["json"]:
            self.stdout.write(json.dumps({"remaining": left, "guess": guess}))
        else:
            self.stdout.write(f"Codes left: {left}\nNext guess: {guess}")


def _read(row: str, rules: Rules) -> tuple[Code, tuple[int, int] | str]:
    match = _ROW.fullmatch(row.strip())
    if match is None:
        raise CommandError(f"{row!r} is not a guess with its pins, such as 1122:1,0.")
    try:
        if match[4]:
            return read_code(match[1], rules), match[4]
        black, white = int(match[2]), int(match[3])
        if black + white > rules.pegs:
            raise errors.TooManyPins(holes=rules.pegs)
        return read_code(match[1], rules), (black, white)
    except RulesError as error:
        raise CommandError(f"{row}: {error}") from error
