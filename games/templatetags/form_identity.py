"""The settings make this library known to every template, as every form that posts has its tag."""

from django import template
from django.template import Context
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from games.middleware import second_press, visitors

register = template.Library()


@register.simple_tag(takes_context=True)
def form_identity(context: Context) -> SafeString:
    """Hidden fields that say which showing of the form this is, and whose page it is on."""
    fields = {second_press.FIELD: second_press.new_showing()}
    if player := context.get("player"):
        fields[visitors.PLAYER_FIELD] = visitors.name_in_forms(player)
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())
