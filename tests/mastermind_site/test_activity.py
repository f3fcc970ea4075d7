import re
from datetime import timedelta

import pytest
from django.db.models import F

from games.models import Game
from tests.support import games

pytestmark = pytest.mark.django_db


def days_on(page):
    return re.findall(r"</th><td>(\d+)</td><td>(\d+)</td>", page.text)


def test_the_admins_front_page_counts_each_days_players_and_games(admin_client):
    often, once = games.new_token(), games.new_token()
    games.win(once, 2)
    Game.objects.update(started_at=F("started_at") - timedelta(days=2))
    for who in (often, often, once):
        games.win(who, 3)
    games.moves.start_game(
        player=games.player_for(None), kind=games.SOLO, rules=games.MINI
    )  # It has no row.
    days = days_on(admin_client.get("/admin/"))
    assert days == [("2", "3"), ("0", "0"), ("1", "1"), *[("0", "0")] * 11]


def test_staff_who_may_not_see_games_get_no_counts(client, django_user_model):
    client.force_login(django_user_model.objects.create(username="ann", is_staff=True))
    page = client.get("/admin/")
    assert (page.status_code, days_on(page)) == (200, [])
