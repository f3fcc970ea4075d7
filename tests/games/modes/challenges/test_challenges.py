import re
import uuid
from urllib.parse import urlencode

import ifaddr
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game, Player
from games.modes.challenges import limits
from games.modes.challenges import moves as challenges
from games.modes.challenges.models import Challenge
from records.models import Record
from tests.support.games import Guest, everything_stored, fresh, status_of, win, words
from tests.support.others import follow_to_game, send_challenge, solve, start_daily, take_up


@pytest.fixture
def link(guest):
    return send_challenge(guest)


def poll_address(response):
    """What the page asks for next, after it has loaded or has had this news."""
    if seen := response.get("Mastermind-Seen"):
        address = response.request["PATH_INFO"]
    else:
        address, seen = re.search(r'data-news="(.+?)" data-seen="(.+?)"', response.text).groups()
    return f"{address}?{urlencode({'seen': seen})}"


def test_a_friend_plays_the_senders_secret_and_sets_no_record(link):
    friend = take_up(link)
    assert status_of(friend.confirm("1356")) == "Row 1: 1 black, 1 white"
    assert status_of(friend.confirm("1234", row=2)).count("Solved in 2 rows!") == 1
    assert Record.objects.count() == 0


def test_it_leaves_both_ordinary_games_alone(guest):
    friend = Guest()
    own = [guest.deal(), friend.deal()]
    guest.confirm("5555"), friend.confirm("5555")
    solve(take_up(send_challenge(guest), friend=friend))
    assert [guest.game_on_board, friend.game_on_board] == own
    assert [fresh(game).phase for game in own] == ["guessing", "guessing"]


def test_a_friend_has_one_try(link):
    friend = take_up(link)
    friend.move("give-up")
    assert friend.post(link).url == friend.get(link).url == friend.game.get_absolute_url()
    assert "You have played this challenge already." in status_of(friend.get(link, follow=True))


def test_the_secret_just_played_can_be_sent_once(guest):
    guest.game = win(guest.token, 2)
    assert "Send the code that I just played" in guest.get("/challenges/").text
    link = guest.move("send", htmx=False).url
    assert guest.move("send", htmx=False).url == link
    assert take_up(link).game.secret == "1111"


def test_no_secret_that_is_still_to_be_played_can_be_sent(guest):
    guest.deal()
    assert "cannot be sent as a challenge" in status_of(guest.move("send"))
    start_daily(guest)
    solve(guest)
    assert "cannot be sent as a challenge" in status_of(guest.move("send"))
    assert Challenge.objects.count() == 0


def test_a_secret_that_the_rules_forbid_makes_no_link(guest):
    send_challenge(guest, "1123", repeats="")
    assert "may not repeat a colour" in guest.get(guest.game.get_absolute_url()).text
    assert Guest().get(Challenge.objects.get().get_absolute_url()).status_code == 404


@pytest.mark.parametrize("token", [uuid.uuid4(), "c155c1bc-0190", "é"])
def test_an_unknown_challenge_gets_a_clear_message(guest, token):
    for response in (guest.get(f"/challenges/{token}/"), guest.post(f"/challenges/{token}/")):
        assert response.status_code == 404
        assert "There is no such challenge" in words(response)


def test_looking_at_an_invitation_stores_nothing(link):
    before = everything_stored()
    assert "A friend challenges you" in words(Guest().get(link))
    assert everything_stored() == before


def test_the_link_carries_the_address_that_other_devices_can_reach(guest, link, monkeypatch):
    wifi = ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP("192.168.1.23", 24, "wlan0")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [wifi])
    page = guest.get(link, HTTP_HOST="localhost:8000", SERVER_NAME="0.0.0.0", SERVER_PORT="8000")
    assert f">http://192.168.1.23:8000{link}<" in page.text
    assert "localhost" not in page.text
    assert "QR code of the address" in page.text


def test_the_senders_page_does_not_show_the_secret_to_a_friend_who_scans_it(guest, link):
    take_up(link)
    covered = r"(?s)<details>\s*<summary>Show the code</summary>.*?</details>"
    page = guest.get(link).text
    assert "Secret code: red, blue, green, yellow" in re.search(covered, page)[0]
    assert not re.search(r'data-peg="[^.]"', re.sub(covered, "", page))


def test_polling_brings_news_and_goes_on_when_all_have_finished(guest, link):
    address = poll_address(guest.get(link))
    assert guest.get(address).status_code == 204
    friend, other = take_up(link, "<b>Zoë"), take_up(link)
    friend.confirm("1356")
    news = guest.get(address)
    assert "&lt;b&gt;Zoë: row 1, 1 black, 1 white. Friend 2 has started." in news.text
    address = poll_address(news)
    assert guest.get(address).status_code == 204
    other.move("give-up")
    news = guest.get(address)
    assert ("Friend 2 did not solve" in news.text, "Zoë: row" in news.text) == (True, False)
    friend.confirm("1234", row=2)
    last = guest.get(poll_address(news))
    assert "Zoë solved it in 2 rows." in last.text
    assert guest.get(poll_address(last)).status_code == 204
    take_up(link, "Late")
    assert "Late has started." in guest.get(poll_address(last)).text


def test_only_the_sender_can_watch(guest, link):
    address = poll_address(guest.get(link))
    assert [other.get(address).status_code for other in (Guest(), take_up(link))] == [404, 404]


def test_a_full_challenge_says_so(link, monkeypatch):
    monkeypatch.setattr(challenges, "MOST_FRIENDS", 2)
    take_up(link), take_up(link)
    late = Guest().post(link)
    assert (late.status_code, "This challenge is full" in words(late)) == (409, True)


def test_sending_has_a_rate_limit(guest, monkeypatch):
    monkeypatch.setattr(limits, "CHALLENGES", limits.CHALLENGES._replace(times=1))
    send_challenge(guest)
    assert guest.post("/challenges/", {"type": "mini"}).status_code == 429


def test_a_new_draft_takes_the_place_of_one_that_was_not_sent(guest, link):
    for _draft in range(2):
        follow_to_game(guest, guest.post("/challenges/", {"type": "mega"}))
    assert Game.objects.filter(kind_name="draft").count() == Challenge.objects.count() == 2
    assert f"/games/{guest.game.pk}/resume/" in guest.get("/play/").text


def test_a_friends_game_outlives_the_sender(guest, link):
    friend = take_up(link)
    Player.objects.filter(pk=guest.game.player_id).delete()
    assert "Solved" in status_of(solve(friend))


def test_challenges_go_along_into_an_account(guest, link):
    take_up(link, "Zoë")
    guest.sign_up()
    assert "Zoë … Remove from the list" in words(guest.get(link))
    assert link in guest.get("/challenges/").text


def test_a_win_with_the_coach_is_marked_as_helped(guest, link):
    helped, alone = take_up(link, "Zoë"), take_up(link, "Bo")
    address = poll_address(guest.get(link))
    helped.move("codes-left")
    solve(helped), solve(alone)
    assert "Zoë solved it in 1 row, with help. Bo solved it in 1 row." in guest.get(address).text
    page = words(guest.get(link))
    assert ("Zoë ✓ 1 row · Helped" in page, page.count("Helped")) == (True, 1)


def boards_in(response):
    return re.findall(r"<strong><bdi>(.+?)</bdi>", response.text)


def test_a_new_row_sends_only_that_friend_and_queries_do_not_grow(guest, link):
    def counted(address):
        with CaptureQueriesContext(connection) as queries:
            return guest.get(address), len(queries)

    def one_new_row(friend):
        page, for_page = counted(link)
        friend.confirm("1356")
        news, for_news = counted(poll_address(page))
        return news, for_page, for_news

    _news, *with_one = one_new_row(take_up(link, "Ann"))
    friends = [take_up(link, f"No. {number}") for number in range(39)]
    news, *with_forty = one_new_row(friends[20])
    assert (boards_in(news), with_forty) == (["No. 20"], with_one)
    assert len(news.content) < 8000


def test_a_friend_who_takes_the_place_of_a_deleted_one_is_news(guest, link):
    gone, _stays = take_up(link, "Ann"), take_up(link, "Bo")
    address = poll_address(guest.get(link))
    Player.objects.filter(pk=gone.game.player_id).delete()
    take_up(link, "Cy")
    news = guest.get(address)
    assert (boards_in(news), 'id="ranking"' in news.text) == (["Bo", "Cy"], True)
