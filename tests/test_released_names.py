"""Every route, flag and Python name that was released is still offered."""

import inspect
import json
import re
from pkgutil import resolve_name

import pytest
from django.core.management import get_commands, load_command_class
from django.db.models import Model
from django.urls import URLResolver, get_resolver

from tests.support.server import ROOT

RELEASED = json.loads((ROOT / "tests" / "data" / "released-0.1.0.json").read_text())


def routes(patterns, prefix="/"):
    """With the names of their parameters left out, as nobody outside sees those."""
    for pattern in patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield re.sub("<.*?>", "<>", route)


def is_offered(entry):
    match entry.split():
        case ["route", route]:
            return route in routes(get_resolver().url_patterns)
        case [command, flag]:
            parser = load_command_class(get_commands()[command], command).create_parser("", command)
            return flag in parser._option_string_actions
    name, _, parameter = entry.removesuffix(")").partition("(")
    owner, _, attribute = name.rpartition(".")
    owner = resolve_name(owner)
    if inspect.isclass(owner) and issubclass(owner, Model):
        return attribute in {field.name for field in owner._meta.get_fields()}
    if parameter:
        return parameter in inspect.signature(getattr(owner, attribute)).parameters
    return hasattr(owner, attribute)


def test_all_that_was_released_is_still_offered():
    assert len(RELEASED) > 300
    assert [entry for entry in RELEASED if not is_offered(entry)] == []


@pytest.mark.parametrize(
    "entry",
    [
        "route /games/<>/gone/",
        "serve --gone",
        "games.moves.gone",
        "games.moves.give_up(gone)",
        "games.models.Game.save",  # there, but no field
    ],
)
def test_a_name_that_is_gone_would_be_noticed(entry):
    assert not is_offered(entry)
