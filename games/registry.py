"""The modes and their kinds, for shared code, which imports none of them.

`GamesConfig.ready` fills it from games/installed_modes.py.
"""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from games.kind import Kind
    from games.mode import Mode
    from games.models import Player

modes: list[Mode] = []
kinds: dict[str, Kind] = {}  # by name


class Milestone(Enum):
    """What one mode knows of a player, and other pages go by."""

    ENDED_THE_FIRST_PUZZLE = auto()
    SOLVED_THE_FIRST_PUZZLE = auto()
    LEARNT_THE_GAME = auto()


def install(mode_classes: Iterable[type[Mode]]) -> None:
    modes[:] = [mode_class() for mode_class in mode_classes]
    kinds.clear()
    for kind in (kind for mode in modes for kind in mode.kinds):
        if kinds.setdefault(kind.name, kind) is not kind:
            raise TypeError(f"Two kinds of game are named {kind.name!r}.")


def first_kind() -> Kind:
    """What a newcomer is shown."""
    return next(iter(kinds.values()))


def kind_choices() -> dict[str, StrOrPromise]:
    return {name: kind.label for name, kind in kinds.items()}


def has_reached(player: Player, milestone: Milestone) -> bool:
    return any(mode.has_reached(player, milestone) for mode in modes)
