from dataclasses import replace

import pytest
from playwright.sync_api import expect

from games import moves
from tests.browser.measures import cramped, misfits_of_a_game, misfits_of_a_page
from tests.support import games, pages
from tests.support.scenes import OPEN_THE_FOLDS, scenes
from tests.support.table import PHONE

pytestmark = pytest.mark.forward_only

TRANSLATED = ["it", "da"]  # test_every_scene.py measures the English.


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


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_phase_of_a_game_fits_the_smallest_phone(sit_down, language):
    table = sit_down(viewport=PHONE["viewport"], locale=language, reduced_motion="reduce")
    found = {scene: misfits_of_a_game(table.page, scene) for scene in scenes(table)}
    assert {scene: faults for scene, faults in found.items() if faults} == {}


@pytest.mark.parametrize("language", ["en", *TRANSLATED])
def test_a_long_list_of_rules_and_the_mark_of_help_fit_above_the_board(sit_down, language):
    table = sit_down(**PHONE, locale=language)
    rules = replace(games.MEGA, repeats=False, aligned=True)
    moves.ask_coach(game=games.deal(table.token, "123456", rules))
    table.page.goto("/")
    for part in ("#rules-name", "#rules-name .board-badge"):
        expect(table.page.locator(part)).to_be_in_viewport(ratio=0.8)
    line = table.page.locator("#rules-name").bounding_box()
    assert 0 <= line["y"] <= table.page.locator("#board").bounding_box()["y"] - line["height"]


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_page_is_wider_than_the_smallest_phone(sit_down, language):
    table = sit_down(viewport=PHONE["viewport"], locale=language)
    page, found = table.page, {}
    for address in [*pages.fill(table.token), *pages.FOR_EVERYONE, *pages.FOR_GUESTS]:
        page.goto(address)
        page.evaluate(OPEN_THE_FOLDS)
        found[address] = misfits_of_a_page(page, address)
    assert {address: faults for address, faults in found.items() if faults} == {}


@pytest.mark.parametrize("language", ["en", *TRANSLATED])
def test_the_links_fit_the_masthead(sit_down, language):
    table = sit_down(locale=language)
    pages.fill(table.token)
    for width, address in [(560, "/play/"), (768, "/"), (1216, "/")]:
        table.page.set_viewport_size({"width": width, "height": 800})
        table.page.goto(address)
        expect(table.page.locator(".places")).to_be_visible()
        assert cramped(table.page) == [], width
