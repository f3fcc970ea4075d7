import pytest
from playwright.sync_api import expect

from tests.support import pages
from tests.support.scenes import scenes
from tests.support.table import PHONE

LANGUAGES = ["en", "it", "da"]
SPILLS = """() => [...document.querySelectorAll(
        "button, .button, .segments span, .board-badge, .tile, .masthead"
    )]
    .filter((box) => box.checkVisibility() && box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.innerText).filter(Boolean)"""
SIZE = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"


def test_a_solo_game_in_italian(sit_down):
    table = sit_down(**PHONE, locale="it-IT").deal()
    table.tap(table.colour("Rosso"), *(table.page.locator(".is-current button").all()))
    table.press("Introduci il codice")
    expect(table.status).to_have_text("Riga 1: 1 nero, 0 bianchi")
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
    found = {s: (table.page.evaluate(SIZE), table.page.evaluate(SPILLS)) for s in scenes(table)}
    assert {scene: fit for scene, fit in found.items() if fit != ([320, 568], [])} == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_page_is_wider_than_the_smallest_phone_nor_the_links_than_a_desktop(sit_down, language):
    table = sit_down(viewport=PHONE["viewport"], locale=language)
    page, found = table.page, {}
    for address in [*pages.fill(table.token), *pages.FOR_EVERYONE, *pages.FOR_GUESTS]:
        page.goto(address)
        page.evaluate("document.querySelectorAll('main details').forEach(d => d.open = true)")
        found[address] = (page.evaluate(SIZE)[0], page.evaluate(SPILLS))
    assert {address: fit for address, fit in found.items() if fit != (320, [])} == {}
    page.set_viewport_size({"width": 1216, "height": 800})
    expect(page.locator(".links")).to_be_visible()
    assert page.evaluate(SPILLS) == []
