"""Links that are sent to other people, and what a chat shows of them."""

import re

import pytest

from games.rules import Rules
from tests.support.forms import form_on
from tests.support.games import MEGA, Guest, win, words
from tests.support.others import send_challenge


def preview(response):
    return dict(re.findall(r'<meta property="og:(\w+)" content="(.*?)"', response.text))


@pytest.mark.parametrize(
    "rules", [MEGA, Rules(4, 6, 7, repeats=False), Rules(3, 3, 4, strict=True)]
)
def test_a_shared_result_leads_a_friend_to_the_same_rules(guest, rules):
    secret = "123456"[: rules.pegs]
    guest.deal(secret, rules)
    link = re.search(r"http://testserver(\S+)</pre>", guest.confirm(secret).text)[1]
    friend = Guest()
    friend.post(*form_on(friend, link))
    assert friend.game_on_board.rules == rules


@pytest.mark.parametrize("key", ["mini", "9x6x10", "4x3x10-distinct", "4x6x" + "9" * 5000], ids=len)
def test_a_link_with_rules_that_cannot_be_read_says_so(guest, key):
    assert "The rules in this link cannot be read." in words(guest.get("/new/", {"rules": key}))


@pytest.mark.parametrize("page", ["/new/?rules=5x9x10", "/daily/"])
def test_a_link_has_a_title_a_line_and_a_picture(guest, settings, page):
    settings.SITE_URL = "http://games.example.com"
    shown = preview(guest.get(page))
    assert all(shown[part] for part in ("title", "description"))
    assert shown["image"] == "http://games.example.com/static/site/preview.png"


def test_a_challenges_preview_does_not_depend_on_its_secret(db):
    one, other = (preview(Guest().get(send_challenge(Guest(), code))) for code in ("1234", "6655"))
    assert (one, one["title"]) == (other, "A friend challenges you")


def test_only_at_home_a_link_is_said_to_work_on_this_network_only(guest, settings):
    win(guest.token, 1)
    pages, note = ("/", send_challenge(guest)), "The link works only on this home network."
    assert [note in guest.get(page).text for page in pages] == [True, True]
    settings.SITE_URL = "http://games.example.com"
    assert [note in guest.get(page).text for page in pages] == [False, False]
