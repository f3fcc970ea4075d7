"""A game of any kind, made from its class, so that a new kind is tested unasked."""

from dataclasses import replace

from django.db import models, transaction
from django.utils import timezone

from games import moves, registry
from games.models import Game
from games.modes.lessons.models import LessonGame
from games.modes.match.moves import hand_over
from games.modes.practice.models import PracticeGame
from games.modes.rooms.kinds import GameInARoom
from games.modes.rooms.models import Way
from games.moves.locks import lock_current_game, lock_player
from games.moves.saving import save_state
from games.rules import Rules, play, read_code
from games.rules.state import Phase
from tests.support import rooms
from tests.support.games import ANN_AND_BOB, fresh, player_for

EVERY_KIND = dict(registry.kinds)
RULES = Rules(6, 9)


def mode_of(thing):
    """The folder of a kind or a model."""
    return thing.__module__.split(".")[2:3]


def only_places_a_secret(kind):
    """Its game is over as soon as that is done."""
    return kind.has_own_board and kind.start(RULES).phase is Phase.PLACING


def setup_for(kind):
    return ANN_AND_BOB._asdict() if kind.setup_fields else {}


@transaction.atomic
def game_of(kind, who, secret, rules=RULES):
    """With its secret hidden, and waiting for a row to be played or scored."""
    if isinstance(kind, GameInARoom):
        return _in_a_room(kind, who, secret, rules)
    player, code = lock_player(player_for(who)), read_code(secret, rules)
    state = kind.start(rules)
    if not kind.has_own_board:
        Game.objects.filter(pk=lock_current_game(player).pk).delete()
    if state.phase is Phase.GUESSING:
        state = replace(state, secret=code)
    game = moves.create_game(player=player, kind=kind, state=state)
    kind.after_start(game, setup_for(kind), follows=None)
    if kind.shared_by:
        _tie(game, kind.shared_by.split("__"))
    if only_places_a_secret(kind):
        _fill_one_to_ones(game)
    if kind.name == "lesson":
        LessonGame.objects.create(game=game, number=2)
    if kind.name == "practice":
        PracticeGame.objects.create(game=game, given_rows=0)
    if game.phase == Phase.PLACING:
        game = kind.confirm_code(game, code)
    if game.phase == Phase.HANDOVER:
        hand_over(game=game)
    return fresh(game)


def _in_a_room(kind, who, secret, rules):
    """With a rival, who keeps the round open."""
    places_it = only_places_a_secret(kind)
    way = Way.CLASS if places_it else Way.TEAM if kind.shares_its_rows else Way.RACE
    seat, _rival = rooms.open_room(who, None, rules=rules, way=way, host_chooses=True)
    played = rooms.start(seat, secret)
    return played.codemakers_game if places_it else rooms.game_of(seat)


def _tie(row, path):
    """Give a row all the related rows that a lookup passes through."""
    if not path:
        return
    field = row._meta.get_field(path[0])
    if field.concrete:
        related = _any_row(field.related_model)
        setattr(row, field.name, related)
        row.save()
    else:
        related = _any_row(field.related_model, **{field.field.name: row})
    _tie(related, path[1:])


def _fill_one_to_ones(game):
    """Its address may be that of a row of its mode that points to it."""
    for field in Game._meta.related_objects:
        if field.one_to_one and mode_of(game.kind) == mode_of(field.related_model):
            _any_row(field.related_model, **{field.field.name: game})


def _any_row(model, **given):
    for field in model._meta.fields:
        if field.name in given or field.null or field.has_default() or field.auto_created:
            continue
        if field.related_model is Game:
            other = lock_player(player_for(None)).current_game()
            save_state(other, play.give_up(other.state))
            given[field.name] = other
        elif field.is_relation:
            given[field.name] = _any_row(field.related_model)
        elif isinstance(field, models.DateField):
            given[field.name] = (
                timezone.now() if isinstance(field, models.DateTimeField) else timezone.localdate()
            )
        else:
            given[field.name] = model.objects.count()
    return model.objects.create(**given)
