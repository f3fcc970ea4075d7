import pytest

from games.middleware.visitors import COOKIE
from tests.support import chromium
from tests.support.games import new_token
from tests.support.table import DESKTOP, PHONE, Table


def pytest_configure(config):
    for marker in (
        "calm: is not about motion, which is slow to draw and to wait out",
        "forward_only: never goes back, and is not about what a page does as it is left",
    ):
        config.addinivalue_line("markers", marker)


@pytest.fixture(scope="session")
def forward_only_browser(playwright):
    return chromium.launch(playwright, prefer_shell=True, lean=True)


@pytest.fixture
def sit_down(request, browser, forward_only_browser, server):
    """Opens a new browser at a table. A script error or a CSP violation fails the test."""
    if request.node.get_closest_marker("forward_only"):
        browser = forward_only_browser
    motion = {"reduced_motion": "reduce"} if request.node.get_closest_marker("calm") else {}
    contexts, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text or "htmx:oobError" in message.text:
            faults.append(message.text)

    def open_browser(*, url=server.url, token=None, **options):
        size = {} if options.get("no_viewport") else DESKTOP
        context = browser.new_context(base_url=url, **size | motion | options)
        contexts.append(context)
        context.set_default_timeout(30_000)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", note)
        token = token or new_token()
        context.add_cookies([{"name": COOKIE, "value": token, "url": url}])
        touch, javascript = options.get("has_touch"), options.get("java_script_enabled", True)
        return Table(context.new_page(), token, touch=touch, javascript=javascript)

    yield open_browser
    for context in contexts:
        chromium.close(context)
    assert faults == []


@pytest.fixture
def desk(sit_down):
    return sit_down()


@pytest.fixture
def phone(sit_down):
    return sit_down(**PHONE)


@pytest.fixture(params=["mouse", "touch"])
def table(request, sit_down):
    return sit_down(**(PHONE if request.param == "touch" else {}))
