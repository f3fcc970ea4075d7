from collections.abc import Iterable, Sequence

from django import template
from django.utils.safestring import SafeString

from games import registry
from games.board import questions, sharing, wording
from games.board.board import Board, Secret, secret_of
from games.board.script_words import words_for_scripts
from games.forms.rules import RulesForm
from games.models import Game, Player
from games.rules import Pin, Score
from games.rules.codes import SIGNS

register = template.Library()
register.simple_tag(words_for_scripts)
register.filter("template_for", Board.templates_for)
register.filter(wording.copy_label)
register.filter(wording.rules_name)
register.filter(wording.rules_options)
register.filter(wording.rules_in_full)
register.filter(RulesForm.choices_for)
register.filter(sharing.result_text)
register.filter(questions.about_the_game)
register.filter(questions.about_the_coach)

# A board has up to 144 pegs and pins, too many for a template to loop over on every page.
_PEGS = {sign: f'<span class="hole" data-peg="{sign}"></span>' for sign in SIGNS}
_PINS = {pin: f'<i data-pin="{pin}"></i>' for pin in Pin}


@register.filter
def has_yet_to_learn(player: Player) -> bool:
    return not registry.has_reached(player, registry.Milestone.LEARNT_THE_GAME)


@register.filter
def secret_for(game: Game, player: Player) -> Secret:
    return secret_of(game, wording.PegNames(player.marks))


@register.filter
def as_pegs(signs: str) -> SafeString:
    return SafeString("".join(_PEGS[sign] for sign in signs))


@register.filter
def as_pins(pins: Sequence[Pin]) -> SafeString:
    holes, (black, white) = "".join(_PINS[pin] for pin in pins), Score.of(pins)
    counts = f' data-black="{black}" data-white="{white}"' if black or white else ""
    return SafeString(f'<span class="pins"{counts}>{holes}</span>')


@register.filter
def with_pins(signs: str, pins: Iterable[Pin]) -> list[tuple[str, Pin]]:
    return list(zip(signs, pins, strict=True))
