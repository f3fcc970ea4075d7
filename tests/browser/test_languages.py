from dataclasses import replace

import pytest
from playwright.sync_api import expect

from games import moves
from tests.support import games, pages
from tests.support.scenes import LENGTHENS_THE_PAGE, scenes
from tests.support.table import PHONE

LANGUAGES = ["en", "it", "da"]
SPILLS = """() => [...document.querySelectorAll(
        "button, .button, .segments span, .board-badge, .tile, .masthead"
    )]
    .filter((box) => box.checkVisibility() && box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.innerText).filter(Boolean)"""
# A link within a sentence is as tall as its line, which WCAG allows.
TOO_SMALL = """() => [...document.querySelectorAll("body *")].filter((element) => {
    if (!element.checkVisibility({visibilityProperty: true})) return false;
    const hasText = (parent) =>
        [...parent.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    const {fontSize, display} = getComputedStyle(element);
    const {width, height} = element.getBoundingClientRect();
    const isTarget = element.matches("a[href], button, input, select, summary") &&
        !(display === "inline" && hasText(element.parentElement));
    return (hasText(element) && parseFloat(fontSize) < 12) ||
        (isTarget && Math.min(width, height) < 23.9);
}).map((element) => element.outerHTML.slice(0, 80))"""
SIZE = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"


def faults(page):
    return page.evaluate(SPILLS) + page.evaluate(TOO_SMALL)


def test_a_solo_game_in_italian(sit_down):
    table = sit_down(**PHONE, locale="it-IT").deal()
    table.tap(table.colour("Rosso"), *(table.page.locator(".is-current button").all()))
    table.press("Introduci il codice")
    expect(table.status).to_contain_text("Riga 1: 1 nero, 0 bianchi")
    table.press("Soluzione")
    table.tap(table.page.get_by_role("dialog").get_by_role("button", name="Sì"))
    expect(table.group("Codice segreto: rosso, blu, verde, giallo")).to_be_visible()


def test_choosing_a_language_changes_the_page_and_keeps_the_focus(desk):
    desk.page.goto("/settings/")
    desk.page.get_by_role("radio", name="Dansk").check()
    expect(desk.page.locator("html")).to_have_attribute("lang", "da")
    expect(desk.page.get_by_role("radio", name="Dansk")).to_be_focused()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_phase_of_a_game_fits_the_smallest_phone(sit_down, language):
    table = sit_down(viewport=PHONE["viewport"], locale=language, reduced_motion="reduce")
    found = {s: (table.page.evaluate(SIZE), faults(table.page)) for s in scenes(table)}
    (width, _height), wrong = found.pop(LENGTHENS_THE_PAGE)
    assert {scene: fit for scene, fit in found.items() if fit != ([320, 568], [])} == {}
    assert (width, wrong) == (320, [])


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_long_list_of_rules_and_the_mark_of_help_fit_above_the_board(sit_down, language):
    table = sit_down(**PHONE, locale=language)
    rules = replace(games.MEGA, repeats=False, aligned=True)
    moves.ask_coach(game=games.deal(table.token, "123456", rules))
    table.page.goto("/")
    for part in ("#rules-name", "#rules-name .board-badge"):
        expect(table.page.locator(part)).to_be_in_viewport(ratio=0.8)
    line = table.page.locator("#rules-name").bounding_box()
    assert 0 <= line["y"] <= table.page.locator("#board").bounding_box()["y"] - line["height"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_page_is_wider_than_the_smallest_phone_nor_the_links_than_a_desktop(sit_down, language):
    table = sit_down(viewport=PHONE["viewport"], locale=language)
    page, found = table.page, {}
    for address in [*pages.fill(table.token), *pages.FOR_EVERYONE, *pages.FOR_GUESTS]:
        page.goto(address)
        page.evaluate("document.querySelectorAll('main details').forEach(d => d.open = true)")
        found[address] = (page.evaluate(SIZE)[0], faults(page))
    assert {address: fit for address, fit in found.items() if fit != (320, [])} == {}
    for width, address in [(560, "/play/"), (768, "/"), (1216, "/")]:
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(address)
        expect(page.locator(".places")).to_be_visible()
        assert faults(page) == [], width
