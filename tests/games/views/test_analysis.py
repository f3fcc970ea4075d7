import re
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import pytest

from games import coach, limits
from games.models import RateLimitCount
from tests.support.games import everything_stored, status_of, words

SEVEN = "1122:1,0 1344:0,1 3526:1,2"
HTMX = {"HX-Request": "true"}
pytestmark = pytest.mark.django_db


def heading(page):
    return re.search(r'id="how-many">(.*?)<', page.text)[1]


def codes(page):
    return re.findall(r'aria-label="Code: (.*?)"', page.text)


def query(response):
    return dict(parse_qsl(urlsplit(response.url).query))


def link(page, name):
    tag = next(tag for tag in re.findall(r"(?s)<a .*?</a>", page.text) if name in tag)
    return unescape(re.search(r'href="(.*?)"', tag)[1])


def paste(guest, rows, **fields):
    return guest.post("/analysis/paste/", {"rows": rows, **fields}, follow=True)


def test_a_position_is_all_in_its_address_and_nothing_is_stored(guest):
    before = everything_stored()
    page = guest.get("/analysis/", {"rows": SEVEN})
    assert (heading(page), len(codes(page))) == ("7 codes fit", 7)
    assert codes(page)[0] == "green, orange, green, blue"
    assert "Hole 2 can be: yellow, purple, orange" in page.text
    assert "Best next guess: red, yellow, orange, blue" in page.text
    assert everything_stored() == before


def test_at_most_a_hundred_codes_are_listed(guest):
    page = guest.get("/analysis/")
    assert (heading(page), len(codes(page))) == ("1,296 codes fit", 100)
    assert "and 1,196 more" in page.text


def test_a_row_is_placed_and_scored_by_links_and_forms_alone(guest):
    placed = guest.get("/analysis/place/", {"pegs": "112.", "hole": 4, "colour": "2"})
    scoring = guest.get("/analysis/confirm/", query(placed))
    assert query(scoring) == {"rules": "4x6x10", "pegs": "1122", "phase": "scoring"}
    done = guest.get("/analysis/confirm/", {**query(scoring), "pins": "b"})
    assert query(done) == {"rules": "4x6x10", "rows": "1122:1,0"}


def test_any_row_can_be_changed_or_taken_out(guest):
    changing = guest.get(link(guest.get("/analysis/", {"rows": SEVEN}), "Change row 2"))
    assert "Row 2, hole 2: green" in changing.text
    assert "rows=1122%3A1%2C0+3526%3A1%2C2" in link(changing, "Take out row 2")
    scoring = query(guest.get("/analysis/confirm/", {"rows": SEVEN, "row": 2, "pegs": "1345"}))
    assert scoring["pins"] == "w"
    done = guest.get("/analysis/confirm/", {**scoring, "pins": "ww"})
    assert query(done)["rows"] == "1122:1,0 1345:0,2 3526:1,2"


@pytest.mark.parametrize(
    ("address", "fields", "said"),
    [
        ("confirm", {}, "Place a peg in row 1 first."),
        ("confirm", {"pegs": "1.22"}, "Hole 2 still needs a peg."),
        ("confirm", {"rows": "1122:1,0 " * 20, "pegs": "1234"}, "There can be at most 20 rows."),
        ("place", {"hole": 1}, "Tap a colour first, then a hole."),
        ("place", {"pegs": "1122", "phase": "scoring", "pins": "bbbbw"}, "There is room for only"),
    ],
)
def test_what_cannot_be_done_is_refused_in_the_status_line(guest, address, fields, said):
    assert status_of(guest.get(f"/analysis/{address}/", fields, follow=True)).startswith(said)


def test_rows_that_contradict_each_other_are_named_and_lit(guest):
    page = guest.get("/analysis/", {"rows": "1111:0,0 2345:1,1 1166:3,0"})
    assert (page.status_code, heading(page), codes(page)) == (200, "No code fits", [])
    assert "Rows 1 and 3 contradict each other." in words(page)
    assert re.findall(r'is-lit" id="change-(\d)', page.text) == ["1", "3"]
    assert "no code gives row 1 those pins" in words(guest.get("/analysis/", {"rows": "1234:3,1"}))


def test_steps_go_on_until_nothing_more_follows(guest):
    def step(number):
        return words(guest.get("/analysis/", {"rows": "1122:0,0", "step": number}))

    assert "Step 1. Row 1 earned no pin" in step(1)
    assert "Nothing more follows" in step(2)
    assert step(200) == step(2)


@pytest.mark.parametrize(
    ("rows", "symbols", "count", "first"),
    [
        ("682 1A0B\r\n614 0A1B\r\n206 0A2B\r\n738 0A0B\r\n780 0A1B", "", "1 code fits", "0, 4, 2"),
        ("1013 0,0\n4351 1,1\n5011 1,0\n1501 1,0", "", "1 code fits", "5, 5, 5, 4"),
        ("RGBY 4 black 0 white", "rgbyop", "1 code fits", "R, G, B, Y"),
        ("Guess\tBlack\tWhite\n\n1122\t1\t0", "", "256 codes fit", "1, 3, 3, 3"),
        ("red red blue blue: 4,0", "", "1 code fits", "red, red, blue, blue"),
    ],
)
def test_pasted_rows_are_answered_in_their_own_symbols(guest, rows, symbols, count, first):
    page = paste(guest, rows, symbols=symbols)
    assert (heading(page), codes(page)[0]) == (count, first)
    assert status_of(page).startswith("Read as")
    assert codes(guest.get(page.redirect_chain[-1][0])) == codes(page)


def test_how_rows_were_read_can_be_changed_in_one_step(guest):
    other = guest.get(link(paste(guest, "1122 1,0"), "Read as 0 to 9"))
    assert (heading(other), codes(other)[0]) == ("2,048 codes fit", "0, 0, 0, 2")


def test_rules_that_were_chosen_for_an_empty_board_hold_for_what_is_pasted(guest):
    def rules_sent_from(**fields):
        page = guest.get("/analysis/", fields).text
        return re.search(r'name="rules"(?: value="(.*?)")? id="id_rules"', page)[1]

    assert rules_sent_from(rules="4x8x10-distinct") == "4x8x10-distinct"
    assert (rules_sent_from(), rules_sent_from(rules="4x8x10", rows=SEVEN)) == (None, None)
    assert heading(paste(guest, "1234 0,0", rules="4x8x10-distinct")) == "24 codes fit"
    for symbols, kept in (("RGBYOP", "RGBYOP"), ("0-5", None)):
        page = guest.get("/analysis/", {"symbols": symbols}).text
        assert re.search(r'type="text" name="symbols"(?: value="(.*?)")?', page)[1] == kept


def test_rows_with_another_number_of_pegs_bring_their_own_rules(guest):
    assert heading(paste(guest, "1122 1,0", rules="3x10x10")) == "256 codes fit"
    assert paste(guest, "1127 1,0", rules="4x5x10").status_code == 400


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"rows": "1122 1,0\n<b>13 44"}, "Line 2"),
        ({"rows": "1122 1,0\n" * 21}, "20 rows"),
        ({"rows": "1122334 1,0"}, "6 pegs"),
        ({"rows": "1122 1,0", "symbols": "0123456789A"}, "10 symbols"),
        ({"rows": "1122 1,0" + " " * 4100 + "."}, "4 kB"),
        ({"rows": "1122 1,0", "rules": "9x9x9"}, "3 to 6 pegs"),
        ({"rows": "1122 1,0", "rules": "mini"}, "no rules that a game can have"),
        ({"rows": "1122 1,0", "rules": "4x6x10-aligned"}, "Row 1 has only counts"),
    ],
)
def test_what_cannot_be_read_is_named_and_kept(guest, fields, said, monkeypatch):
    monkeypatch.delattr(coach, "_ask")
    for page in (guest.get("/analysis/", fields), guest.post("/analysis/paste/", fields)):
        assert (page.status_code, said in words(page), "<b>13" in page.text) == (400, True, False)
        typed = re.search(r"(?s)<textarea.*?>\n(.*?)</textarea>", page.text)[1]
        assert unescape(typed) == fields["rows"]


@pytest.mark.parametrize("fields", [{"row": 3}, {"pegs": "9"}, {"pins": "x"}, {"step": "0"}])
def test_an_address_with_a_broken_draft_keeps_its_rows(guest, fields):
    page = guest.get("/analysis/", {"rows": "1122:1,0", **fields})
    assert (page.status_code, "1122:1,0</textarea>" in page.text) == (400, True)


@pytest.mark.parametrize(
    ("position", "choices", "wanted"),
    [
        ("1122:1,0", {"extra_colour": "on"}, {"rules": "4x7x10", "rows": "1122:1,0"}),
        ("1122:b.w.", {}, {"rules": "4x6x10", "rows": "1122:1,1"}),
        ("1122:1,0", {"type": "super"}, {"rules": "5x8x10"}),
        (
            "1122:1,0",
            {"symbols": "0-5"},
            {"rules": "4x6x10", "symbols": "012345", "rows": "1122:1,0"},
        ),
    ],
)
def test_other_rules_keep_the_rows_if_they_can(guest, position, choices, wanted):
    fields = {"type": "mini", "repeats": "on", "position": position, "had_pegs": 4, **choices}
    assert query(guest.get("/analysis/rules/", fields)) == wanted


def test_symbols_stay_text_in_their_style_sheet(guest):
    style = guest.get("/analysis/symbols.css", {"symbols": "0Æ"})
    assert ('"1"] { --symbol: "\\30"' in style.text, '"\\c6"' in style.text) == (True, True)
    assert guest.get("/analysis/symbols.css", {"symbols": '"}a{'}).status_code == 404


def test_the_coachs_limit_applies(guest):
    guest.get("/analysis/")
    RateLimitCount.objects.update(count=limits.COACH_REQUESTS.times)
    assert guest.get("/analysis/", {"rows": SEVEN}).status_code == 429


def test_no_unfinished_game_links_to_it(guest):
    guest.deal()
    guest.confirm("1122")
    assert "/analysis/" not in guest.get("/").text
