"""Parts of pages that are the same for everyone, rendered once in each worker."""

from functools import lru_cache

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def include_remembered(name: str, **values: bool) -> str:
    """The template sees only these values, so the key cannot leave anything out."""
    render = _render.__wrapped__ if settings.DEBUG else _render
    return render(name, get_language(), **values)


@lru_cache(maxsize=128)
def _render(name: str, language: str, **values: bool) -> str:
    return render_to_string(name, values)
