from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection

from games.models import Game, prepared
from tests.support import games


@prepared.Prepared
def games_since():
    own = Game.objects.filter(player__token_hash=prepared.text("token"), kind="ordinary")
    return own.filter(started_at__gte=prepared.moment("since")).select_related("player")


def new_game():
    return games.moves.start_game(player=games.player_for(None), rules=games.MINI)


def columns(row):
    return {field.name: field.value_from_object(row) for field in row._meta.fields}


@pytest.mark.django_db
def test_each_call_gets_what_the_usual_query_gives_for_its_values(django_assert_num_queries):
    for game in (new_game(), new_game()):
        token, since = game.player.token_hash, game.started_at
        with django_assert_num_queries(1):
            (found,) = games_since(token=token, since=since)
            assert (columns(found), columns(found.player)) == (columns(game), columns(game.player))
        assert games_since.first(token=token, since=since + timedelta(microseconds=1)) is None


@pytest.mark.django_db(transaction=True)
def test_threads_that_share_a_query_get_their_own_rows():
    wanted = [new_game() for _ in range(4)]

    def ask_often(game):
        try:
            values = {"token": game.player.token_hash, "since": game.started_at}
            return {found.pk for _ in range(50) for found in games_since(**values)}
        finally:
            connection.close()

    with ThreadPoolExecutor(len(wanted)) as threads:
        assert list(threads.map(ask_often, wanted)) == [{game.pk} for game in wanted]
