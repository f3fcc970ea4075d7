"""What each engine has to lay out alike."""

import pytest

from tests.support import games

# How much taller than its contents the open dialog is, and whether it is all on the screen.
DIALOG = """() => {
    const dialog = document.querySelector("dialog[open]");
    if (!dialog) return null;
    const box = dialog.getBoundingClientRect();
    dialog.style.cssText = "inset: 0 auto auto 0; height: auto";
    const needed = dialog.getBoundingClientRect().height;
    dialog.style.cssText = "";
    return {
        spare: Math.round(box.height - needed),
        in_view: Math.min(box.top, box.left, innerHeight - box.bottom, innerWidth - box.right) >= 0,
        height: box.height,
    };
}"""
LONGEST_BAR = """(chart, side) => Math.max(
    ...[...document.querySelectorAll(`${chart} rect`)].map((b) => b.getBoundingClientRect()[side])
)"""


def test_the_hint_panel_leaves_the_played_rows_in_view(phone):
    games.play_rows(games.hide(games.start_match(phone.token, games.MEGA), "123456"), "111111")
    row, panel = phone.open("/").box("#row-1"), phone.box(".board-hint-panel")
    assert phone.box("#secret")["bottom"] <= row["top"] <= row["bottom"] - 24 <= panel["top"] - 24
    assert panel["bottom"] <= phone.box("[role=status]")["top"]
    phone.centre("#give-up")


def test_each_dialog_is_as_tall_as_what_it_holds(phone):
    games.win(phone.token, 2)
    phone.deal()
    sizes = {}

    def measure_all():
        for name in phone.window.run(
            "() => [...document.querySelectorAll('dialog')].map(d => d.id)"
        ):
            phone.window.run("(id) => document.getElementById(id).showModal()", name)
            sizes[name] = phone.wait_for(DIALOG)
            phone.window.run("(id) => document.getElementById(id).close()", name)

    measure_all()
    phone.type("1234\n")
    phone.expect_text("Solved")
    measure_all()
    assert {"keys", "ask-give-up", "ask-coach", "ask-suggest", "ask-share"} <= set(sizes)
    assert {
        name: size for name, size in sizes.items() if size["spare"] or not size["in_view"]
    } == {}
    assert sizes["ask-give-up"]["height"] < 250


def test_the_bars_of_a_chart_have_most_of_its_room(phone):
    games.win(phone.token, 3)
    spread = phone.open("/you/").box(".spread")
    assert phone.box(".spread svg")["height"] > spread["height"] / 2
    tallest = phone.window.run(LONGEST_BAR, ".spread", "height")
    assert tallest == pytest.approx(phone.box(".spread svg")["height"], abs=1.5)
