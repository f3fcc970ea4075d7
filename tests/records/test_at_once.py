import pytest
from django.db import connection

from games import moves
from games.models import Game, Player
from records import filling_in
from records.models import LeaderboardEntry, Record, RowsWithoutLuck
from tests.support.games import MINI, SOLO, deal, fresh, play_rows, win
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


def test_workers_that_fill_in_the_same_figures_as_a_game_ends_agree(
    transactional_db, ann, monkeypatch
):
    monkeypatch.setattr(filling_in, "SECONDS_PER_VISIT", 60)
    for rows in (1, 2, 3):
        win(ann, rows)
    last = deal(ann)

    def work(number):
        try:
            if number:
                filling_in.fill_in_entries(viewer=Player(), rules=MINI)
            else:
                moves.give_up(game=last)
        finally:
            connection.close()

    at_once(work, copies=4)
    figures = RowsWithoutLuck.objects.values_list("rows", flat=True)
    entry = LeaderboardEntry.objects.values_list("average", "games", "missing").get()
    assert (len(figures), entry) == (3, (round((sum(figures) + 13) / 4, 2), 4, 0))
