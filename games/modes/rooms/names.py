"""Made-up names, for whoever types none and for rooms that allow no others."""

import re
import secrets
from collections.abc import Iterable
from functools import cache, lru_cache

from django.conf import settings
from django.utils import translation

from games.models import NAME_LENGTH, names
from games.models.animals import ANIMALS, FACES


def made_up(taken: Iterable[str]) -> str:
    keys = set(map(names.key, taken))
    free = [name for name in map(str, ANIMALS) if names.key(name) not in keys]
    return secrets.choice(free) if free else numbered(str(secrets.choice(ANIMALS)), keys)


def numbered(name: str, taken: Iterable[str]) -> str:
    """The name itself if it is free, or else with the first number that makes it so."""
    keys = set(map(names.key, taken))
    stem = name[: NAME_LENGTH - 3].rstrip()
    choices = (name, *(f"{stem} {number}" for number in range(2, len(keys) + 2)))
    return next(choice for choice in choices if names.key(choice) not in keys)


def is_made_up(name: str) -> bool:
    return _without_its_number(name) in _emoji_by_name()


@lru_cache(maxsize=1024)
def emoji_of(name: str) -> str:
    """Empty unless it is a made-up name, in any language, of an animal that has one."""
    return _emoji_by_name().get(_without_its_number(name), "")


def _without_its_number(name: str) -> str:
    return re.sub(r" \d\d?$", "", names.key(name))


@cache
def _emoji_by_name() -> dict[str, str]:
    found: dict[str, str] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found = {names.key(str(animal)): "" for animal in ANIMALS} | found
            found |= {names.key(str(animal)): emoji for emoji, animal in FACES.items()}
    return found
