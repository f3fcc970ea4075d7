"""Whether a page fits its screen, and its controls a finger. Each function lists the faults."""

from tests.support.scenes import LENGTHENS_THE_PAGE

SCROLLS = """() => {
    const {scrollWidth, scrollHeight} = document.documentElement;
    return {across: scrollWidth > innerWidth, down: scrollHeight > innerHeight};
}"""
SIZE = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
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
TOO_WIDE = """() => {
    const width = document.documentElement.clientWidth;
    const spills = (element) => element.scrollWidth > element.clientWidth + 1;
    const cards = [...document.querySelectorAll(".card, dialog[open], button")].filter(spills);
    const page = document.documentElement.scrollWidth > width ? ["the page"] : [];
    return [...page, ...cards.map((card) => card.textContent.trim().slice(0, 30))];
}"""
# Those of the elements that are not wholly on the screen, or that something covers or clips.
OUT_OF_VIEW = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
    const {left, right, top, bottom, width} = element.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const edges = [[left + 3, y], [right - 3, y], [x, top + 3], [x, bottom - 3]];
    return !width || !edges.every((point) => element.contains(document.elementFromPoint(...point)));
}).map((element) => element.id || element.outerHTML.slice(0, 60))"""
# A phone is too narrow for more than four pegs of that size, with what stands beside them.
NO_ROOM = """
    .board:is([data-pegs="5"], [data-pegs="6"])
    :is(.board-top, .board-corner, .board-rows, .board-palette, .puzzle-cells) *
"""
# By where a tap lands, so that a neighbour that overlaps a control makes it smaller.
UNDER_44 = """(excused) => {
    const within = document.querySelector("dialog[open], .menu[open] .sheet") ?? document;
    const controls = within.querySelectorAll("a[href], button, summary, input, select, textarea");
    const scrolledTo = {top: scrollY, behavior: "instant"};
    const small = [...controls].flatMap((control) => {
        if (control.matches(excused)) return [];
        if (!control.checkVisibility({visibilityProperty: true})) return [];
        control.scrollIntoView({block: "center", behavior: "instant"});
        const {left, top, width, height} = control.getClientRects()[0];
        const parts = [control, ...(control.labels ?? [])];
        const hits = (x, y) => {
            const found = document.elementFromPoint(left + width / 2 + x, top + height / 2 + y);
            return parts.some((part) => part.contains(found));
        };
        if (!hits(0, 0)) return []; // Something lies over it, such as a game's ending.
        const span = (x, y) => {
            let pixels = 1;
            for (let step = 1; pixels < 44 && hits(x * step, y * step); step++) pixels++;
            for (let step = -1; pixels < 44 && hits(x * step, y * step); step--) pixels++;
            return pixels;
        };
        const size = [span(1, 0), span(0, 1)];
        // A box that lies between pixels can lose one.
        const least = Math.min(width, height) >= 44 ? 43 : 44;
        return Math.min(...size) < least ? [`${size} ${control.outerHTML.slice(0, 90)}`] : [];
    });
    scrollTo(scrolledTo);
    return small;
}"""
ON_A_BOARD = "#all-rivals, #secret .hole, .board-row .hole, .board-palette .hole, #actions button"


def cramped(page):
    return page.evaluate(SPILLS) + page.evaluate(TOO_SMALL)


def scrolls(page):
    return [f"scrolls {way}" for way, does in page.evaluate(SCROLLS).items() if does]


def out_of_view(page, selector):
    assert page.locator(selector).count()
    return page.evaluate(OUT_OF_VIEW, selector)


def under_44_pixels(page, _scene):
    return page.evaluate(UNDER_44, NO_ROOM)


def misfits_of_a_page(page, _scene):
    return cramped(page) + (["scrolls across"] if page.evaluate(SCROLLS)["across"] else [])


def misfits_of_a_game(page, scene):
    allowed = ["scrolls down"] if scene == LENGTHENS_THE_PAGE else []
    return cramped(page) + [fault for fault in scrolls(page) if fault not in allowed]


def misfits_of_a_room(page, scene):
    found = page.evaluate(TOO_WIDE) + cramped(page)
    if scene.startswith("a board"):
        found += out_of_view(page, ON_A_BOARD) + scrolls(page)
    return found
