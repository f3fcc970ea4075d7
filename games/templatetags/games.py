from django import template

from games import sharing, wording

register = template.Library()
register.filter(wording.rules_name)
register.filter(wording.rules_options)
register.filter(wording.rules_in_full)
register.filter(sharing.result_text)
