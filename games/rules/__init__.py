"""The game itself, with no database and no web: only the standard library is imported here."""

from games.rules.codes import Code, Row, read_code, read_row, write_row
from games.rules.errors import IllegalMove, InvalidRules, Malformed, MovedOn, Refusal, RulesError
from games.rules.ruleset import EMPTY, Rules
from games.rules.scoring import Pin, Score, score

__all__ = [
    "EMPTY",
    "Code",
    "IllegalMove",
    "InvalidRules",
    "Malformed",
    "MovedOn",
    "Pin",
    "Refusal",
    "Row",
    "Rules",
    "RulesError",
    "Score",
    "read_code",
    "read_row",
    "score",
    "write_row",
]
