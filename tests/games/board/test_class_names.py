"""The board's classes are `board-` for a part and `is-` for a state, so no page can take one."""

import re

from tests.support.server import ROOT

BOARD = ROOT / "static" / "games" / "board"
OF_THE_BOARD = re.compile(r"board$|board-|is-")
# Pegs and pins are drawn alike everywhere, and the board holds the site's buttons and icons.
SHARED = {"hole", "pins", "legend", "button", "main", "icon", "menu"}


def selectors(sheet):
    text = re.sub(r"(?s)/\*.*?\*/", "", sheet.read_text(encoding="utf-8"))
    lists = (found.strip() for found in re.findall(r"([^{};]+)\{", text))
    return [
        selector
        for found in lists
        if not found.startswith("@")
        for selector in re.split(r",(?![^(]*\))", found)
    ]


def classes(selector):
    return re.findall(r"\.([a-z][\w-]*)", selector)


def test_the_boards_sheets_name_only_its_own_classes():
    names = {name for sheet in BOARD.glob("*.css") for s in selectors(sheet) for name in classes(s)}
    assert len(names) > 40
    assert {name for name in names if not OF_THE_BOARD.match(name)} == SHARED


def test_a_page_styles_a_board_only_inside_something_of_its_own():
    sheets = [sheet for sheet in (ROOT / "static").rglob("*.css") if sheet.parent != BOARD]
    outermost = {name for sheet in sheets for s in selectors(sheet) for name in classes(s)[:1]}
    assert len(outermost) > 40
    assert {
        name for name in outermost if OF_THE_BOARD.match(name) or name in ("hole", "pins")
    } == set()
