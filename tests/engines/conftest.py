import pytest

from tests.support import engines, windows
from tests.support.phone import Phone
from tests.support.relay import Relay


@pytest.fixture(scope="session")
def relay(shared_server):
    with Relay(shared_server) as relay:
        yield relay


@pytest.fixture(scope="session", params=["Chromium", "Firefox", "WebKit"])
def window(request, relay):
    assert request.param not in engines.missing(), engines.what_is_missing()
    if request.param == "Chromium":
        opening = windows.chromium(request.getfixturevalue("playwright"))
    else:
        opening = {"Firefox": windows.firefox, "WebKit": windows.webkit}[request.param](relay.port)
    with opening as window:
        yield window


@pytest.fixture
def phone(window, relay, server):
    """A new guest, over plain http. A script error or a CSP violation fails the test."""
    phone = Phone(window, relay)
    yield phone
    relay.is_cut = False
    assert phone.put_down() == ""
