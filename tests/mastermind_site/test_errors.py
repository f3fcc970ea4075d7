import pytest
from django.db import connection
from django.test import Client

pytestmark = pytest.mark.django_db


def broken_database(*query):
    raise RuntimeError("the disk is on fire")


def test_each_error_has_a_page_in_the_sites_look(client):
    with connection.execute_wrapper(broken_database):
        crash = Client(raise_request_exception=False).get("/")
    pages = {
        400: client.post("/settings/"),
        403: Client(enforce_csrf_checks=True).post("/new/"),
        404: client.get("/missing/"),
        500: crash,
    }
    for status, response in pages.items():
        assert response.status_code == status
        assert "site/site.css" in response.text
        assert "Back to my board" in response.text
    assert "on fire" not in crash.text


@pytest.mark.parametrize("host", ["localhost", "example.com"])
@pytest.mark.parametrize("url", ["/", "/new/", "/settings/", "/help/", "/join/", "/missing/"])
def test_every_page_has_a_strict_content_security_policy(client, url, host):
    policy = client.get(url, headers={"Host": host})["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("origin", "names_the_setting"),
    [
        ("https://localhost", True),  # a proxy that ends TLS
        ("http://games.example.com", True),  # one that rewrites the host
        ("http://localhost", False),
        ("null", False),
    ],
)
def test_a_form_sent_through_an_unknown_proxy_names_the_setting(origin, names_the_setting):
    headers = {"Host": "localhost", "Origin": origin}
    response = Client(enforce_csrf_checks=True).post("/new/", headers=headers)
    assert (response.status_code, "MASTERMIND_URL" in response.text) == (403, names_the_setting)
