"""Parts of pages that many are shown alike, rendered once in each worker."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def include_remembered(name: str, **values: Hashable) -> str:
    """The template sees only these values, so the key cannot leave anything out."""
    render = _render.__wrapped__ if settings.DEBUG else _render
    return render(name, get_language(), **values)


@lru_cache(maxsize=512)
def _render(name: str, language: str, **values: Hashable) -> str:
    return render_to_string(name, values)
