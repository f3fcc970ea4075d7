import re
from datetime import date

import pytest

from games.middleware.localising import ZONE_COOKIE
from games.models import Game
from games.modes.daily.models import Daily
from games.modes.daily.results import streak
from records.models import LeaderboardEntry, Record
from tests.support.games import Guest, everything_stored, fresh, status_of, win, words
from tests.support.others import set_clock, solve, start_daily

ROME = {"zone": "Europe/Rome"}


def test_everyone_gets_the_same_secret_and_each_type_its_own(guest):
    assert start_daily(guest).secret == start_daily(Guest()).secret
    assert len(start_daily(guest, "mega").secret) == 6
    assert Daily.objects.count() == 2


def test_the_secret_is_drawn_and_does_not_follow_from_the_date(guest):
    secrets = set()
    for _site in range(5):
        secrets.add(start_daily(guest, "mega").secret)
        Game.objects.filter(kind_name="daily").delete()
        Daily.objects.all().delete()
    assert len(secrets) > 1


def test_half_past_midnight_either_side_of_a_clock_change_is_two_days(guest, monkeypatch):
    days = []
    for moment in ("2023-03-26T00:30+01:00", "2023-03-27T00:30+02:00"):
        set_clock(monkeypatch, moment)
        days.append(start_daily(guest, **ROME).daily.day)
    assert days == [date(2023, 3, 26), date(2023, 3, 27)]


def test_a_game_that_passes_midnight_keeps_its_secret_and_its_day(guest, monkeypatch):
    set_clock(monkeypatch, "2023-03-20T23:58+01:00")
    game = start_daily(guest, **ROME)
    guest.place("1...")
    set_clock(monkeypatch, "2023-03-21T00:03+01:00")
    assert game.get_absolute_url() in guest.get("/daily/").text
    assert "Solved in 2 rows" in status_of(solve(guest, rows=2))
    assert "March 20, 2023" in words(guest.get(f"/daily/{game.pk}/"))
    assert start_daily(guest, **ROME).daily.day == date(2023, 3, 21)


def test_the_day_follows_the_zone_that_the_browser_reports(guest, monkeypatch):
    set_clock(monkeypatch, "2023-03-20T23:30+00:00")
    guest.cookies[ZONE_COOKIE] = "Asia/Calcutta"
    assert "March 21, 2023" in words(guest.get("/daily/"))
    assert start_daily(guest).daily.day == date(2023, 3, 21)


def test_a_second_try_is_refused_in_any_time_zone(guest, monkeypatch):
    set_clock(monkeypatch, "2023-03-20T23:30+00:00")
    start_daily(guest, **ROME)
    guest.move("give-up")
    set_clock(monkeypatch, "2023-03-22T05:00+00:00")  # still the 21st in Honolulu
    again = guest.post("/daily/", {"type": "mini", "zone": "Pacific/Honolulu"}, follow=True)
    assert "You have played today’s mini 4." in words(again)
    assert Game.objects.filter(kind_name="daily").count() == 1


def test_starting_again_in_mid_game_goes_on_with_that_game(guest):
    assert start_daily(guest) == start_daily(guest)


@pytest.mark.parametrize("zone", ["Mars/Olympus", "../../etc/passwd", "Europe", "é" * 999])
def test_an_unknown_time_zone_gets_a_clear_message(guest, zone):
    before = everything_stored()
    response = guest.post("/daily/", {"type": "mini", "zone": zone})
    assert (response.status_code, everything_stored()) == (400, before)
    assert "That time zone is not known here" in words(response)
    guest.cookies[ZONE_COOKIE] = zone
    assert "time zone is not known here, so the day follows UTC" in words(guest.get("/daily/"))


def test_without_javascript_the_time_zone_can_be_typed_in(guest):
    assert "midnight in Europe/Rome" in words(
        guest.post("/daily/", {"zone": "europe/rome"}, follow=True)
    )
    assert Game.objects.count() == 0


def test_it_leaves_the_ordinary_game_records_and_leaderboards_alone(guest):
    ordinary = guest.deal()
    guest.sign_up()
    guest.place("12..")
    start_daily(guest)
    solve(guest)
    guest.move("next")
    assert (guest.game_on_board, fresh(ordinary).draft_pegs) == (ordinary, "12..")
    assert (Record.objects.count(), LeaderboardEntry.objects.count()) == (0, 0)
    assert "Daily game" in words(guest.get("/history/"))


def test_it_shows_no_record_and_deletes_none(guest):
    win(guest.token, 3)
    game = start_daily(guest)
    assert "Record: row" not in guest.get(game.get_absolute_url()).text
    guest.move("delete-record")
    assert Record.objects.count() == 1


def test_its_shield_stays_shut(guest):
    start_daily(guest)
    response = guest.move("open-shield")
    assert "shield stays shut" in status_of(response)
    assert not fresh(guest.game).shield_open


def test_the_days_results_come_only_after_ones_own_game(guest):
    for rows in (2, 3, 5, None):
        other = Guest()
        start_daily(other)
        solve(other, rows) if rows else other.move("give-up")
    game = start_daily(guest)
    assert guest.get(f"/daily/{game.pk}/").status_code == 404
    assert "other player" not in guest.get("/daily/").text
    solve(guest, rows=3)
    page = words(guest.get(f"/daily/{game.pk}/"))
    assert "4 other players have finished. You did better than 2 of them." in page
    assert "1 row: 2 2 rows: 1 3 3 rows: 2 4 4 rows: 5 5 rows: 1 6 6 rows: 7" in page
    assert "Lost: 1" in page
    own = r'<li aria-current="true"[^>]*>\s*<span aria-hidden="true">(\w+)<'
    assert re.findall(own, guest.get(f"/daily/{game.pk}/").text) == ["3"]


def test_a_streak_is_days_in_a_row_won_with_no_help(guest, monkeypatch):
    for day, game_type in (
        (1, "mini"),
        (2, "nano"),
        (2, "mini"),
        (3, "mega"),
        (4, ""),
        (5, "mini"),
    ):
        set_clock(monkeypatch, f"2023-05-0{day}T12:00+00:00")
        player = start_daily(guest, game_type or "mini").player
        if not game_type:
            guest.move("codes-left")
        solve(guest)
    found = [streak(player, date(2023, 5, today)) for today in (5, 6, 7)]
    assert found == [(1, 3), (1, 3), (0, 3)]
    assert "Days in a row 1 Best streak 3" in words(guest.get("/daily/"))


@pytest.mark.parametrize("first", ["guest", "account"])
def test_signing_in_keeps_both_tries_and_counts_the_first_to_end(guest, ann, first):
    elsewhere = Guest()
    elsewhere.force_login(ann)
    browsers = [guest, elsewhere] if first == "guest" else [elsewhere, guest]
    for browser in reversed(browsers):
        start_daily(browser)
    browsers[0].move("give-up")
    solve(browsers[1])
    guest.sign_in()
    assert ann.player.games.filter(kind_name="daily").count() == 2
    assert "Days in a row 0" in words(guest.get("/daily/"))
    assert ann.player.games.get(kind_name="daily", second_try=False).outcome == "gave_up"
    assert "Second try, not counted" in words(guest.get("/history/"))
    assert "Games 1 Wins 0" in words(guest.get("/you/"))
    assert "Not solved" in words(guest.get(f"/daily/{browsers[1].game.pk}/"))


@pytest.mark.parametrize("further", ["guest", "account"])
def test_signing_in_leaves_no_spare_try_to_give_up_for_a_look_at_the_secret(guest, ann, further):
    elsewhere = Guest()
    elsewhere.force_login(ann)
    start_daily(guest), start_daily(elsewhere)
    ahead = guest if further == "guest" else elsewhere
    ahead.confirm("2222" if ahead.game.secret[0] == "1" else "1111")
    guest.sign_in()
    assert list(ann.player.games.filter(kind_name="daily")) == [ahead.game]
