"""Made-up names, for whoever types none and for rooms that allow no others."""

import re
import secrets
from collections.abc import Iterable
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import pgettext_lazy

from games.models import NAME_LENGTH, names

ANIMALS = (
    pgettext_lazy("made-up name", "Otter"),
    pgettext_lazy("made-up name", "Fox"),
    pgettext_lazy("made-up name", "Wren"),
    pgettext_lazy("made-up name", "Heron"),
    pgettext_lazy("made-up name", "Badger"),
    pgettext_lazy("made-up name", "Panda"),
    pgettext_lazy("made-up name", "Koala"),
    pgettext_lazy("made-up name", "Tiger"),
    pgettext_lazy("made-up name", "Zebra"),
    pgettext_lazy("made-up name", "Llama"),
    pgettext_lazy("made-up name", "Moose"),
    pgettext_lazy("made-up name", "Robin"),
    pgettext_lazy("made-up name", "Puffin"),
    pgettext_lazy("made-up name", "Beaver"),
    pgettext_lazy("made-up name", "Rabbit"),
    pgettext_lazy("made-up name", "Walrus"),
    pgettext_lazy("made-up name", "Dolphin"),
    pgettext_lazy("made-up name", "Penguin"),
    pgettext_lazy("made-up name", "Falcon"),
    pgettext_lazy("made-up name", "Turtle"),
    pgettext_lazy("made-up name", "Gecko"),
    pgettext_lazy("made-up name", "Lemur"),
    pgettext_lazy("made-up name", "Lynx"),
    pgettext_lazy("made-up name", "Bison"),
    pgettext_lazy("made-up name", "Camel"),
    pgettext_lazy("made-up name", "Eagle"),
    pgettext_lazy("made-up name", "Owl"),
    pgettext_lazy("made-up name", "Swan"),
    pgettext_lazy("made-up name", "Seal"),
    pgettext_lazy("made-up name", "Whale"),
    pgettext_lazy("made-up name", "Wolf"),
    pgettext_lazy("made-up name", "Bear"),
    pgettext_lazy("made-up name", "Deer"),
    pgettext_lazy("made-up name", "Hedgehog"),
    pgettext_lazy("made-up name", "Squirrel"),
    pgettext_lazy("made-up name", "Giraffe"),
    pgettext_lazy("made-up name", "Parrot"),
    pgettext_lazy("made-up name", "Toucan"),
    pgettext_lazy("made-up name", "Flamingo"),
    pgettext_lazy("made-up name", "Octopus"),
    pgettext_lazy("made-up name", "Cheetah"),
    pgettext_lazy("made-up name", "Leopard"),
    pgettext_lazy("made-up name", "Lion"),
    pgettext_lazy("made-up name", "Kangaroo"),
    pgettext_lazy("made-up name", "Pelican"),
    pgettext_lazy("made-up name", "Raven"),
    pgettext_lazy("made-up name", "Salmon"),
    pgettext_lazy("made-up name", "Bee"),
)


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
    return re.sub(r" \d\d?$", "", names.key(name)) in _in_every_language()


@cache
def _in_every_language() -> set[str]:
    found = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found |= {names.key(str(animal)) for animal in ANIMALS}
    return found
