"""Small pictures made of the board's own parts, which show a thing to do without words.

A picture is written as lines with " / " between them, from the top, as in "#### / (bw..) 1122".
Each word of a line is one of these. static/site/pictures.css draws them.

    12.-    pegs, an open hole and the Empty peg      ####    the shield, over so many holes
    (bw..)  a tray of pins                            ___     gaps as wide as a peg
    fox     one of the parts that are named below
"""

from functools import lru_cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.rules import Pin
from games.templatetags.games import as_pegs, as_pins
from mastermind_site.templatetags.icons import icon

register = template.Library()

FACES = {"fox": ("2", "🦊"), "owl": ("4", "🦉"), "panda": ("5", "🐼"), "computer": ("7", "🤖")}
MARKS = ("best", "slip", "blunder")
ICONS = ("again", "pencil")
THINGS = ("?", "+", "arrow", "phone", "letter", "door", "key", "lens", "cross", "star")


@register.filter
@lru_cache(maxsize=256)
def as_picture(lines: str, ground: str = "board") -> SafeString:
    """`ground` is what the lines are drawn on: board, track, calendar, paper, heap or nothing."""
    drawn = (
        (format_html_join("", "{}", ((_part(word),) for word in line.split())),)
        for line in lines.split(" / ")
    )
    return format_html(
        '<span class="picture" aria-hidden="true"><span class="on-{}">{}</span></span>',
        ground,
        format_html_join("", "<span>{}</span>", drawn),
    )


def _part(word: str) -> SafeString:
    if word in FACES:
        return format_html('<i class="face" data-peg="{}" data-face="{}"></i>', *FACES[word])
    if word in MARKS:
        return format_html('<i class="mark" data-mark="{}"></i>', word)
    if word in ICONS:
        return icon(word)
    if word in THINGS:
        return format_html('<i data-thing="{}"></i>', word)
    if word[0] in "#_":
        thing = "shield" if word[0] == "#" else "gap"
        return format_html('<i data-thing="{}" data-wide="{}"></i>', thing, len(word))
    if word[0] == "(":
        return as_pins([Pin(sign) for sign in word.strip("()")])
    return as_pegs(word)
