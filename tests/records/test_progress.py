import uuid
from datetime import timedelta

import pytest
from django.db import connection

from games import coach, limits, moves
from games.models import Game, RateLimitCount
from games.rules import Rules
from records import progress
from records.models import RowsWithoutLuck
from tests.support.games import MINI, hide, play_rows, win, words
from tests.support.others import solve, start_daily


def work_out(guest, rules=MINI.key):
    return guest.post("/you/progress/", {"rules": rules}, headers={"HX-Request": "true"})


def copies_of(game, count):
    """Each ended a minute before the last."""
    values = Game.objects.filter(pk=game.pk).values().get() | {"is_current": False}
    return Game.objects.bulk_create(
        Game(**values | {"id": uuid.uuid4(), "ended_at": game.ended_at - timedelta(minutes=age)})
        for age in range(1, count + 1)
    )


def test_figures_are_worked_out_when_first_needed_and_not_by_the_move(guest):
    page = "/you/"
    game = win(guest.token, 3)
    assert "Work out 1 more game" in words(guest.get(page))
    assert not RowsWithoutLuck.objects.exists()
    assert 'class="games" d="M' in work_out(guest).text
    work_out(guest)
    assert RowsWithoutLuck.objects.get().rows == coach.rows_without_luck(MINI, game.state.turns)
    assert "Play 5 more games to the end to see whether" in words(guest.get(page))


def test_only_unhelped_solo_and_daily_games_of_those_rules_have_a_figure(guest):
    solo = win(guest.token, 2)
    win(guest.token, 2, Rules(3, 5))
    play_rows(moves.ask_coach(game=guest.deal()), "1234")
    start_daily(guest), solve(guest)
    daily = guest.game
    play_rows(hide(guest.start_match(auto_score=True)), "1234")
    work_out(guest), work_out(guest), work_out(guest, daily.rules.key)
    assert set(RowsWithoutLuck.objects.values_list("game", flat=True)) == {solo.pk, daily.pk}


@pytest.mark.parametrize(
    ("figures", "verdict"),
    [
        ([7.3, 7.4, 7.2, 5.8, 5.7, 5.9], "You are getting better: from 7.3 rows to 5.8."),
        ([5, 5, 5, 6, 6, 6], "Your last games took more rows: 6.0, up from 5.0."),
        ([5, 5, 5, 4.9, 4.9, 4.9], "You are playing steadily, at about 4.9 rows."),
        ([9, 4, 8, 4, 9, 5], "starts at 7.0 rows and ends at 6.0. That is no clear change."),
    ],
)
def test_it_says_whether_the_player_is_getting_better(guest, figures, verdict):
    last = win(guest.token, 2)
    for game, rows in zip([last, *copies_of(last, 5)], reversed(figures), strict=True):
        RowsWithoutLuck.objects.create(game=game, rows=rows)
    assert verdict in words(guest.get("/you/"))


def test_a_game_that_was_given_up_is_drawn_and_changes_neither_line_nor_scale(guest):
    last = win(guest.token, 2)
    for game in [last, *copies_of(last, 5)]:
        RowsWithoutLuck.objects.create(game=game, rows=5)
    before = progress.progress_of(last.player, MINI)
    moves.give_up(game=play_rows(guest.deal(), "1122"))
    after = progress.progress_of(last.player, MINI)
    assert after.verdict == before.verdict == "You are playing steadily, at about 5.0 rows."
    assert dict(after.chart.scale).keys() == dict(before.chart.scale).keys()
    assert (len(after.chart.given_up), len({y for _x, y in after.chart.trend})) == (1, 1)


def test_a_lost_game_is_drawn_as_it_counts_on_the_leaderboards(guest):
    lost = play_rows(guest.deal(), *["1122"] * 10)
    shown = progress.progress_of(lost.player, MINI)
    assert (shown.missing, shown.recent.average) == (0, 13)
    assert shown.chart.games == [(progress.MARGIN, progress.MARGIN)]
    assert 12 in dict(shown.chart.scale)


def test_ten_thousand_old_games_cost_the_page_no_solver_and_fill_in_from_the_newest(
    guest, monkeypatch
):
    last = win(guest.token, 2)
    copies_of(last, 99)
    columns = [f'"{field.column}"' for field in Game._meta.concrete_fields if field.name != "id"]
    new_id = (
        "gen_random_uuid()" if connection.vendor == "postgresql" else "lower(hex(randomblob(16)))"
    )
    with connection.cursor() as cursor:  # The ORM would take seconds.
        for _doubling in range(7):
            cursor.execute(
                f"INSERT INTO games_game (id, {', '.join(columns)})"
                f" SELECT {new_id}, {', '.join(columns)} FROM games_game WHERE NOT is_current"
            )
    assert Game.objects.in_history().count() > 10_000
    with monkeypatch.context() as without_a_solver:
        without_a_solver.delattr(coach, "_ask")
        assert "Work out 200 more games" in words(guest.get("/you/"))
    monkeypatch.setattr(progress, "SECONDS_AT_A_TIME", 0)
    assert "Work out 199 more games" in work_out(guest).text
    assert RowsWithoutLuck.objects.get().game == last


def test_working_out_counts_against_the_coachs_limit_and_needs_real_rules(guest):
    win(guest.token, 2)
    assert work_out(guest, "4x6").status_code == 404
    work_out(guest)
    RateLimitCount.objects.update(count=limits.COACH_REQUESTS.times)
    assert work_out(guest).status_code == 429
