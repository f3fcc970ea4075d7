import re
from html import unescape

from games.rules import Rules
from tests.support.others import set_clock, start_daily


def shared(response):
    text = unescape(re.search(r'id="result">(.*?)</pre>', response.text, re.DOTALL)[1])
    return text.replace("\N{HEAVY MINUS SIGN}", "-").splitlines()


def test_a_result_holds_counts_and_no_colour_or_place(guest):
    guest.deal("1234", Rules(4, 6, aligned=True))
    guest.confirm("3331")
    assert shared(guest.confirm("1234", row=2)) == [
        "Mastermind · mini 4 · aligned hints",
        "2/10",
        "⚫⚪--",
        "⚫⚫⚫⚫",
        "http://testserver/new/?rules=4x6x10-aligned",
    ]


def test_a_daily_result_names_its_day_and_owns_up_to_help(guest, monkeypatch, settings):
    settings.SITE_URL = "http://games.example.com"
    set_clock(monkeypatch, "2023-03-26T12:00+00:00")
    secret = start_daily(guest).secret
    guest.move("codes-left")
    guest.confirm("2222" if secret[0] == "1" else "1111")
    title, result, _row, address = shared(guest.move("give-up"))
    assert (title, result) == ("Mastermind · Daily game · 2023-03-26 · mini 4", "X/10, with help")
    assert address == "http://games.example.com/daily/"
