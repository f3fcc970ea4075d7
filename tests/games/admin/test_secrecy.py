"""Walks every route of the admin with every stored row, while three secrets can still be played."""

import re
from datetime import date

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType

from games.models import Game
from games.modes.challenges import moves as challenges
from games.modes.daily import moves as daily
from games.rules import Rules
from games.rules.presets import Type
from tests.support import games
from tests.support.others import send_challenge
from tests.support.routes import ROUTES

SECRET, GUESS = "654321", "615243"
# An error page shows who is signed in, by a face in the colour of a peg.
A_ROW = re.compile(rf'\b({SECRET}|{GUESS})\b|(?<!class="face" )data-peg|data-pin=|Row \d+:')


@pytest.fixture
def secrets_in_play(ann):
    """Ann wins a game and sends its secret, wins a challenge, and wins a past daily game."""
    source = games.play_rows(games.deal(ann, SECRET, Rules(6, 9)), GUESS, SECRET)
    player, challenge = source.player, challenges.send(game=source)
    past = daily.start(player=player, game_type=Type.MEGA, day=date(2023, 3, 20))
    Game.objects.filter(pk=past.pk).update(secret=SECRET)
    for game in (past, challenges.accept(player=player, challenge=challenge, name="")):
        games.play_rows(games.fresh(game), GUESS, SECRET)
    Game.objects.filter(outcome="unplayed").delete()  # a newcomer's first game, which is drawn


def addresses():
    """For each route, the address of each row that it can name."""
    models = {
        f"/admin/{model._meta.app_label}/{model._meta.model_name}/": model
        for model in admin.site._registry
    }
    for route in ROUTES:
        if not route.startswith("/admin/") or route == "/admin/logout/":
            continue
        model = next((model for start, model in models.items() if route.startswith(start)), None)
        if model and "<" in route:
            ids = model.objects.values_list("pk", flat=True)
            yield from (re.sub("<.+?>", str(pk), route) for pk in ids)
        elif route.startswith("/admin/r/"):
            kind = ContentType.objects.get_for_model(Game).pk
            yield from (f"/admin/r/{kind}/{game.pk}/" for game in Game.objects.all())
        elif "<app_label>" in route:
            yield from {f"/admin/{model._meta.app_label}/" for model in models.values()}
        else:
            yield route
    for model in models.values():
        about = f"app_label={model._meta.app_label}&model_name={model._meta.model_name}"
        for field in model._meta.fields:
            if field.is_relation:
                yield f"/admin/autocomplete/?{about}&field_name={field.name}"


def questions(client):
    """What each action answers for all the rows of each list."""
    for model, model_admin in admin.site._registry.items():
        url = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        ids = list(model.objects.values_list("pk", flat=True))
        for action in model_admin.actions:
            fields = {"action": action, "index": 0, "_selected_action": ids}
            yield f"{url} {action}", client.post(url, fields, follow=True)


def test_no_admin_page_or_log_has_a_row_of_a_secret_in_play(admin_client, ann, secrets_in_play):
    answers = dict(questions(admin_client))
    answers |= {address: admin_client.get(address) for address in addresses()}
    deleting = f"/admin/accounts/user/{ann.pk}/delete/"
    assert (answers[deleting].status_code, len(answers) > 100) == (200, True)
    answers["deleted"] = admin_client.post(deleting, {"post": "yes"}, follow=True)
    answers["recent actions"] = admin_client.get("/admin/")
    assert [
        where for where, page in answers.items() if A_ROW.search(page.getvalue().decode())
    ] == []
    assert not A_ROW.search(str(list(LogEntry.objects.values("object_repr", "change_message"))))


def test_view_on_site_gives_staff_no_link_to_a_challenge(admin_client, guest):
    send_challenge(guest)
    kind = ContentType.objects.get_for_model(Game).pk
    assert admin_client.get(f"/admin/r/{kind}/{guest.game.pk}/").status_code == 404
