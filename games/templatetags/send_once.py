"""A built-in library, so that no form can be without it: not allauth's, nor the admin's."""

from django import template
from django.template import Context
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.middleware import second_press, visitors

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: Context) -> SafeString:
    """Django's own tag, with fields that make a second press harmless and say whose form it is."""
    fields = {second_press.FIELD: "on"}
    if player := context.get("player"):
        fields[visitors.PLAYER_FIELD] = visitors.name_in_forms(player)
    inputs = format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())
    return format_html("{}{}", CsrfTokenNode().render(context), inputs)
