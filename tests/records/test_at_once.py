import pytest
from django.db import connection

from games.models import Game
from records.models import Record
from tests.support.games import MINI, SOLO, deal, fresh, play_rows
from tests.support.threads import at_once


@pytest.mark.parametrize("attempt", range(5))
def test_two_wins_that_finish_at_once_leave_the_better_record(transactional_db, attempt):
    better = play_rows(deal(), "5555")
    # Only one game is current, so the second has to be made by hand.
    worse = Game.new(player=better.player, kind=SOLO, state=SOLO.start(MINI), is_current=False)
    worse.secret = "1234"
    worse.save()
    games = [better, play_rows(fresh(worse), "5555", "5555", "5555")]

    def finish(number):
        try:
            return play_rows(games[(number + attempt) % 2], "1234").outcome
        finally:
            connection.close()

    assert at_once(finish, copies=2) == ["won", "won"]
    assert Record.objects.values_list("game", "rows").get() == (better.pk, 2)
