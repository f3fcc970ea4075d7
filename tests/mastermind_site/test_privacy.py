import pytest

from tests.support.games import everything_stored

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/settings/", "/accounts/signup/"])
def test_a_player_is_led_to_what_the_site_stores(guest, path):
    assert 'href="/privacy/"' in guest.get(path).text


@pytest.mark.parametrize(("address", "shown"), [("", True), ("http://testserver", False)])
def test_it_says_who_sees_a_guests_name_here_and_stores_nothing(guest, settings, address, shown):
    settings.SITE_URL, before = address, everything_stored()
    text = guest.get("/privacy/").text
    assert ("results show your name" in text, everything_stored()) == (shown, before)
