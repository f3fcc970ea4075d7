"""The named ways to fill in `Rules`: four types, three levels, and Classico."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from games.rules.ruleset import Rules


class Type(StrEnum):
    NANO = "nano"
    MINI = "mini"
    SUPER = "super"
    MEGA = "mega"


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Size(NamedTuple):
    pegs: int
    colours: int
    hard_rows: int

    def rows(self, level: Level) -> int:
        return {Level.EASY: 12, Level.NORMAL: 10, Level.HARD: self.hard_rows}[level]


SIZES = {
    Type.NANO: Size(pegs=3, colours=5, hard_rows=6),
    Type.MINI: Size(pegs=4, colours=6, hard_rows=7),
    Type.SUPER: Size(pegs=5, colours=8, hard_rows=8),
    Type.MEGA: Size(pegs=6, colours=9, hard_rows=9),
}


@dataclass(frozen=True, slots=True)
class Preset:
    type: Type = Type.MINI
    level: Level = Level.NORMAL
    repeats: bool = True
    extra_colour: bool = False
    empty: bool = False
    aligned: bool = False
    strict: bool = False

    @property
    def rules(self) -> Rules:
        size = SIZES[self.type]
        return Rules(
            pegs=size.pegs,
            colours=size.colours + self.extra_colour,
            rows=size.rows(self.level),
            repeats=self.repeats,
            empty=self.empty,
            aligned=self.aligned,
            strict=self.strict,
        )


NEWCOMER = Preset()
CLASSICO = Preset(Type.SUPER, extra_colour=True)

# Any rules that are not here are those of a custom board.
PRESETS: dict[Rules, Preset] = {
    preset.rules: preset
    for game_type, level, options in product(Type, Level, product((True, False), repeat=5))
    for preset in [Preset(game_type, level, *options)]
}


def easier_than(rules: Rules) -> Rules | None:
    """One step down: without the harder options, then a smaller type, then aligned hints."""
    preset = PRESETS.get(rules)
    if preset is None:
        is_larger = len(rules.palette) ** rules.pegs > NEWCOMER.rules.colours**NEWCOMER.rules.pegs
        easier = NEWCOMER.rules if is_larger else replace(rules, rows=12, aligned=True)
        return None if easier == rules else easier
    level = Level.EASY if preset.level is Level.EASY else Level.NORMAL
    plain = Preset(preset.type, level, repeats=preset.repeats, aligned=preset.aligned)
    smaller = list(Type)[max(0, list(Type).index(preset.type) - 1)]
    steps = (plain, replace(plain, type=smaller), replace(plain, aligned=True))
    return next((step.rules for step in steps if step != preset), None)
