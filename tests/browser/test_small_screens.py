"""Large text, split screens, long words, and browsers that darken pages."""

import pytest
from playwright.sync_api import expect

from games import moves
from games.rules import Rules
from games.rules.codemaker import Answer
from tests.browser.measures import TOO_WIDE, out_of_view
from tests.support import games, pages
from tests.support.games import Lineup, confirm_hints
from tests.support.scenes import LENGTHENS_THE_PAGE, OPEN_THE_FOLDS, scenes

pytestmark = pytest.mark.forward_only

# Width, height, and the browser's default text size.
SCREENS = {"large text": (360, 640, 24), "split screen": (360, 340, 16)}
LONG_EMAIL = "annamariamagdalenachristiansen@familienchristiansen.dk"


@pytest.fixture
def screen(sit_down):
    def open_browser(width, height, text_size=16, **options):
        size = {"width": width, "height": height}
        table = sit_down(viewport=size, reduced_motion="reduce", **options)
        session = table.page.context.new_cdp_session(table.page)
        session.send("Page.setFontSizes", {"fontSizes": {"standard": text_size}})
        return table

    return open_browser


@pytest.mark.parametrize("size", SCREENS.values(), ids=SCREENS)
@pytest.mark.parametrize("rules", [games.MINI, games.MEGA, Rules(3, 5, 12)], ids=lambda r: r.key)
def test_at_every_row_the_row_the_palette_and_confirm_are_in_view(screen, size, rules):
    table = screen(*size).deal("1" * rules.pegs, rules)
    for row in range(1, rules.rows + 1):
        wanted = f".is-current .hole, .board-palette .hole, #actions > *, #row-{row - 1} .hole"
        assert out_of_view(table.page, wanted) == [], row
        if row < rules.rows:
            table.type(f"{2 + row % 4}{2 + row // 4}".ljust(rules.pegs, "2") + "\n")
            expect(table.status).to_contain_text(f"Row {row}:")


@pytest.mark.parametrize("size", [*SCREENS.values(), (568, 320)], ids=[*SCREENS, "on its side"])
def test_in_every_phase_in_italian_the_controls_are_in_view(screen, size):
    table = screen(*size, locale="it")
    controls = (
        ".is-current .hole, .board-palette:enabled .hole, #actions > *, .board-panel button:enabled"
    )
    found = {}
    for scene in scenes(table):
        found[scene] = table.page.evaluate(TOO_WIDE)
        if scene == LENGTHENS_THE_PAGE:
            table.page.locator("#actions").scroll_into_view_if_needed()
        if not table.page.locator("dialog[open], .menu[open]").count():
            found[scene] += out_of_view(table.page, controls)
    assert {scene: faults for scene, faults in found.items() if faults} == {}


def score_rows(game, count):
    """Returns with one more row waiting for its hint."""
    for row in range(count + 1):
        game = games.play_rows(game, "21"[row % 2] + "2" * (game.rules.pegs - 1))
        if row < count:
            game = confirm_hints(game=game, answer=Answer(row + 1, ()))


@pytest.mark.parametrize(
    ("size", "rules", "rows_in_view"),
    [
        ((320, 568), Rules(6, 2, 4), 4),
        ((320, 568), Rules(6, 10, 4), 4),
        ((320, 568), games.MEGA, 6),
        ((390, 664), games.MINI, 10),
        ((568, 320), games.MEGA, 7),
        ((360, 340), games.MINI, 1),
    ],
    ids=str,
)
def test_the_hint_panel_fits_and_leaves_the_played_rows_in_view(screen, size, rules, rows_in_view):
    table = screen(*size)
    game = games.start_match(table.token, rules, Lineup("W" * 20, "M" * 20, 2))
    score_rows(games.hide(game, "1" * rules.pegs), rules.rows - 1)
    table.page.goto("/")
    newest = [f"#row-{rules.rows - back} .hole" for back in range(rows_in_view)]
    wanted = ", ".join(
        [*newest, ".board-panel h2", ".board-panel button", "#open-shield", "#give-up"]
    )
    assert out_of_view(table.page, wanted) == []


@pytest.mark.parametrize(("text_size", "locale"), [(16, "da"), (24, "it")])
def test_long_text_wraps_on_every_page(screen, django_user_model, text_size, locale):
    table = screen(320, 568, text_size, locale=locale)
    page, found = table.page, {}

    def check(*addresses):
        for address in addresses:
            page.goto(address)
            page.evaluate(OPEN_THE_FOLDS)
            found[address] = page.evaluate(TOO_WIDE)

    match = games.start_match(table.token, lineup=Lineup("W" * 20, "M" * 20, 2), auto_score=True)
    match = games.play_rows(games.hide(match), "1234")
    check("/", f"/history/{match.pk}/", *pages.FOR_GUESTS, f"/{'w' * 200}/")
    page.goto("/accounts/signup/")
    fields = {"username": "W" * 30, "email": LONG_EMAIL}
    for name, text in (fields | dict.fromkeys(["password1", "password2"], games.PASSWORD)).items():
        page.fill(f"[name={name}]", text)
    page.click("main .main")
    page.wait_for_url("/")
    found["signed up"] = page.evaluate(TOO_WIDE)
    user = django_user_model.objects.get()
    in_the_match = user.player.current_game().pk
    moves.start_game(player=user.player, kind=games.SOLO, rules=games.MINI, abandon=in_the_match)
    for _game in range(10):
        games.win(user, 1)
    check("/leaderboards/", *pages.FOR_USERS, *pages.fill(user), *pages.FOR_EVERYONE)
    assert {address: faults for address, faults in found.items() if faults} == {}


def test_a_browser_that_darkens_pages_leaves_pins_and_pegs_alone(screen):
    table = screen(390, 664, color_scheme="dark").deal(rows=["1356"], theme="light")
    before = table.page.locator("#board").screenshot()
    session = table.page.context.new_cdp_session(table.page)
    session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert table.page.locator("#board").screenshot() == before
    expect(table.page.locator("head meta[name=darkreader-lock]")).to_have_count(1)
