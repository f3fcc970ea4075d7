"""What axe-core finds wrong with a page."""

from axe_playwright_python.base import AXE_SCRIPT

WCAG = ("wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa")
# The page is checked with its menus shut. WCAG lets one that is opened lie over other targets.
# Only the faults leave the page, since the whole report is slow to bring over.
RUN = """async (options) => {
    const part = document.querySelector(".menu[open]") ? "header" : document;
    const {violations} = await axe.run(part, options);
    return violations.flatMap(({id, nodes}) => nodes.map(({html}) => `${id} at ${html}`));
}"""


def violations(page, _scene=None, *, tags=(*WCAG, "best-practice")):
    if not page.evaluate("Boolean(window.axe?.run)"):
        page.evaluate(AXE_SCRIPT)
    options = {
        "runOnly": list(tags),
        "resultTypes": ["violations"],
        "preload": False,  # It would copy style sheets into the page, against its policy.
        "selectors": False,  # Slow to work out, and an element's HTML names it as well.
    }
    return page.evaluate(RUN, options)
