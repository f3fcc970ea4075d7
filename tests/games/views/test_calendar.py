import json
import re
from datetime import date
from random import Random

import pytest
from django.utils.html import strip_tags

from games.middleware.localising import ZONE_COOKIE
from games.models import Game
from games.modes.daily.models import RULES, Daily
from games.modes.puzzles.models import DailyPuzzle
from games.rules import scoring
from games.rules.presets import Type
from tests.support.games import Guest, everything_stored, words
from tests.support.others import set_clock, solve, start_daily
from tests.support.puzzles import Tab, address_of
from tests.support.secrecy import anonymous

DAY = "2023-03-20"  # a Monday
ON_THE_DAY, LAST_SECOND = f"{DAY}T12:00+00:00", "2023-03-21T11:59:59+00:00"
ENDED_EVERYWHERE = "2023-03-21T12:00+00:00"
ZONES = ["Pacific/Kiritimati", "Europe/Rome", "Pacific/Pago_Pago", "Etc/GMT+12"]


def calendar(guest, day=DAY):
    return guest.get("/calendar/", {"day": day})


def over_the_board(page):
    (html,) = re.findall('(?s)<span class="board-rules.*?</span>', page.text)
    return " ".join(strip_tags(html).split())


def marked(guest):
    return re.findall(r'aria-label="(March \d+\. [^"]*)"', calendar(guest).text)


def download(guest):
    guest.sign_up()
    return json.loads(guest.get("/accounts/data/").getvalue())


def days_puzzle(guest):
    assert guest.get("/puzzles/today/", {"day": DAY}).url == address_of(1, 20230320)
    return Tab(guest, 1, 20230320)


@pytest.mark.parametrize("page", ["/daily/", "/play/"])
def test_the_calendar_is_reached_from(guest, page):
    assert 'href="/calendar/"' in guest.get(page).text


@pytest.mark.parametrize("zone", ZONES)
def test_a_missed_day_opens_at_one_moment_in_every_time_zone(guest, monkeypatch, zone):
    guest.cookies[ZONE_COOKIE] = zone
    set_clock(monkeypatch, LAST_SECOND)
    guest.post("/daily/", {"type": "nano", "day": DAY})
    its_still_today = zone == "Etc/GMT+12"
    assert guest.get("/puzzles/today/", {"day": DAY}).url.startswith("/puzzles/") == its_still_today
    begun = Game.objects.filter(daily__isnull=False).values_list("kind_name", flat=True)
    assert list(begun) == ["daily"] * its_still_today
    set_clock(monkeypatch, ENDED_EVERYWHERE)
    assert start_daily(guest, day=DAY).kind_name == "late_daily"
    puzzle = guest.get("/puzzles/today/", {"day": DAY}, follow=True)
    assert over_the_board(puzzle) == "Puzzle · level 1 · March 20 Late"


def test_a_day_that_is_closed_says_when_it_opens(guest, monkeypatch):
    guest.cookies[ZONE_COOKIE] = "Europe/Rome"
    set_clock(monkeypatch, LAST_SECOND)
    assert "You can play it late from 13:00 on March 21." in words(calendar(guest))
    early = guest.post("/daily/", {"type": "mini", "day": "2023-03-22"}, follow=True)
    assert ("has not begun here yet" in words(early), Daily.objects.count()) == (True, 0)


@pytest.mark.parametrize("day", ["2019-12-31", "2023-03-22", "2023-02-30", "9999-12-31", "Monday"])
def test_a_day_that_is_not_on_the_calendar_gets_a_clear_message(guest, monkeypatch, day):
    set_clock(monkeypatch, ON_THE_DAY)
    before = everything_stored()
    answers = [calendar(guest, day), guest.get("/puzzles/today/", {"day": day})]
    answers.append(guest.post("/daily/", {"type": "mini", "day": day}))
    assert [answer.status_code for answer in answers] == [404, 404, 400]
    assert all("The calendar has no such day." in words(answer) for answer in answers)
    assert everything_stored() == before


def test_the_months_run_from_the_first_to_this_one(guest, monkeypatch):
    set_clock(monkeypatch, ON_THE_DAY)
    links = [
        re.findall(r'rel="(\w+)" href="\?day=(.*?)"', calendar(guest, day).text)
        for day in ("2020-01-01", DAY)
    ]
    assert links == [[("next", "2020-02-01")], [("prev", "2023-02-28")]]


@pytest.mark.parametrize(("language", "empty_cells"), [("en", 3), ("it", 2), ("da", 2)])
def test_a_week_begins_as_in_the_players_language(guest, language, empty_cells):
    page = guest.get("/calendar/", {"day": DAY}, headers={"Accept-Language": language}).text
    assert page.partition("?day=2023-03-01")[0].count("</td>") == empty_cells


def test_a_late_game_is_marked_everywhere_and_is_in_no_streak_or_days_results(guest, monkeypatch):
    set_clock(monkeypatch, ON_THE_DAY)
    punctual = Guest()
    start_daily(punctual), solve(punctual, rows=3)
    set_clock(monkeypatch, ENDED_EVERYWHERE)
    game = start_daily(guest, day=DAY)
    assert game.secret == punctual.game.secret
    assert over_the_board(guest.get(game.get_absolute_url())).endswith("March 20, 2023 Late")
    assert f"Daily game, played late · {DAY}" in solve(guest, rows=2).text
    assert "Days in a row 0 Best streak 0" in words(guest.get("/daily/"))
    assert "Daily game, played late" in words(guest.get("/history/"))
    assert marked(guest) == ["March 20. Daily games: Solved late"]
    assert "1 other player has finished. You did better" in words(guest.get(f"/daily/{game.pk}/"))
    assert "You are the first to finish." in words(punctual.get(f"/daily/{punctual.game.pk}/"))
    again = guest.post("/daily/", {"type": "mini", "day": DAY}, follow=True)
    assert "You have had your one try" in words(again)
    assert [one["is_late"] for one in download(guest)["games"] if one["day"] == DAY] == [True]


def test_a_day_on_which_nobody_played_gets_one_secret_for_all_who_come_late(guest):
    assert start_daily(guest, day=DAY).secret == start_daily(Guest(), day=DAY).secret
    solve(guest)
    assert "Nobody has finished it in time." in words(guest.get(f"/daily/{guest.game.pk}/"))


def test_a_game_begun_on_its_day_is_not_late_whenever_it_ends(guest, monkeypatch):
    set_clock(monkeypatch, ON_THE_DAY)
    game = start_daily(guest)
    set_clock(monkeypatch, LAST_SECOND)
    assert game.get_absolute_url() in calendar(guest).text
    set_clock(monkeypatch, ENDED_EVERYWHERE)
    assert start_daily(guest, day=DAY) == game
    solve(guest)
    start_daily(guest, "nano", day=DAY), guest.move("give-up")
    assert marked(guest) == ["March 20. Daily games: Solved in time"]


def test_signing_in_makes_a_late_win_the_second_try(guest, ann, monkeypatch):
    set_clock(monkeypatch, ON_THE_DAY)
    elsewhere = Guest()
    elsewhere.force_login(ann)
    start_daily(elsewhere), elsewhere.move("give-up")
    set_clock(monkeypatch, ENDED_EVERYWHERE)
    start_daily(guest, day=DAY), solve(guest)
    guest.sign_in()
    assert marked(guest) == ["March 20. Daily games: Not solved"]


def test_someone_who_flies_west_sees_the_day_that_they_played(guest, monkeypatch):
    set_clock(monkeypatch, ON_THE_DAY)
    start_daily(guest, zone="Pacific/Kiritimati"), solve(guest)
    guest.cookies[ZONE_COOKIE] = "Pacific/Pago_Pago"
    assert marked(guest) == ["March 21. Daily games: Solved in time"]
    assert "at midnight, in about 47 hours" in words(guest.get(f"/daily/{guest.game.pk}/"))


@pytest.mark.parametrize(
    ("moment", "wait"),
    [("2023-03-26T00:00+01:00", "about 23 hours"), ("2023-03-26T23:30+02:00", "less than an hour")],
)
def test_after_todays_game_it_says_when_the_next_comes(guest, monkeypatch, moment, wait):
    set_clock(monkeypatch, moment)
    game = start_daily(guest, zone="Europe/Rome")
    assert "The next games" not in words(guest.get("/daily/"))
    for page in (solve(guest), guest.get("/daily/"), guest.get(f"/daily/{game.pk}/")):
        assert f"The next games come at midnight, in {wait}." in page.text


def test_a_late_puzzle_is_marked_and_starting_again_changes_no_result(guest, monkeypatch):
    set_clock(monkeypatch, ENDED_EVERYWHERE)
    tab = days_puzzle(guest)
    tab.move("give-up")
    set_clock(monkeypatch, "2023-03-21T13:00+00:00")
    tab.start_again(), tab.solve()
    assert marked(guest) == ["March 20. Puzzle of the day: Not solved"]
    facts = [(one["day"], one["is_late"], one["is_repeat"]) for one in download(guest)["puzzles"]]
    assert facts == [(DAY, True, False), (DAY, False, True)]


def test_a_days_puzzle_that_an_earlier_release_stored_is_on_the_calendar(guest, monkeypatch):
    Tab(guest, 1, 20230320).solve()
    guest.deal().player.attempts.update(started_at=ON_THE_DAY)
    assert not DailyPuzzle.objects.exists()
    assert marked(guest) == ["March 20. Puzzle of the day: Solved in time"]


@pytest.mark.parametrize("zone", ZONES)
@pytest.mark.parametrize("moment", [LAST_SECOND, ENDED_EVERYWHERE])
def test_no_past_daily_game_shows_a_secret_that_can_still_be_played(db, monkeypatch, zone, moment):
    """Two sites differ only in the day's secret, which someone else has found."""
    monkeypatch.setattr(scoring, "SystemRandom", lambda: Random(1))

    def transcript(secret):
        Game.objects.filter(daily__isnull=False).delete()
        Daily.objects.update_or_create(
            day=date(2023, 3, 20), rules_key=RULES[Type.MINI].key, defaults={"secret": secret}
        )
        set_clock(monkeypatch, ON_THE_DAY)
        other, guest = Guest(), Guest()
        start_daily(other), solve(other, rows=2)
        set_clock(monkeypatch, moment)
        guest.cookies[ZONE_COOKIE] = zone
        guest.deal()
        theirs = [f"/{page}/{other.game.pk}/" for page in ("daily", "board", "history")]
        assert {guest.get(page).status_code for page in theirs} == {404}
        answers = [calendar(guest), guest.get("/daily/")]
        if guest.post("/daily/", {"type": "mini", "day": DAY}).url.startswith("/board/"):
            game = start_daily(guest, day=DAY)
            answers += [guest.confirm("5566"), guest.move("open-shield"), calendar(guest)]
            answers += [guest.get(f"/{page}/{game.pk}/") for page in ("daily", "board", "history")]
        return [anonymous(answer, guest) for answer in answers]

    assert transcript("1234") == transcript("4411")
