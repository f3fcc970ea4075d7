"""A built-in library, so that no form can be without it: not allauth's, nor the admin's."""

from django import template
from django.template import Context
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.middleware import second_press

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: Context) -> SafeString:
    """Django's own tag, and the field that makes a second press of the form harmless."""
    token = CsrfTokenNode().render(context)
    return format_html('{}<input type="hidden" name="{}" value="on">', token, second_press.FIELD)
