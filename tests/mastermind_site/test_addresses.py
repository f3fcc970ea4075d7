"""DATABASE_URL, EMAIL_URL and MASTERMIND_URL are read as they were meant, or refused."""

from functools import partial

import pytest
from django.core.exceptions import ImproperlyConfigured

from mastermind_site import configuration

READERS = {
    "DATABASE_URL": partial(configuration.database, default=None),
    "EMAIL_URL": configuration.email,
    "MASTERMIND_URL": configuration.site_url,
}
WITH_A_PASSWORD = {
    "DATABASE_URL": ("postgres://ann:{}@db.example:5432/site", ""),
    "EMAIL_URL": ("smtp+tls://ann:{}@db.example:587", "EMAIL_HOST_"),
}


@pytest.fixture
def read(monkeypatch):
    def set_and_read(name, value):
        monkeypatch.setenv(name, value)
        return READERS[name](name)

    return set_and_read


@pytest.mark.parametrize("name", WITH_A_PASSWORD)
@pytest.mark.parametrize(
    "password",
    ["12/hunt", "12?hunt", "12#hunt", "/hunt", "hunt/er", "hunt#er", "p@ss/hunt", "hunt[er"],
)
def test_a_password_that_would_be_misread_is_refused_and_not_shown(read, name, password):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must be percent-encoded") as refusal:
        read(name, WITH_A_PASSWORD[name][0].format(password))
    assert "hunt" not in str(refusal.value)


@pytest.mark.parametrize("name", WITH_A_PASSWORD)
@pytest.mark.parametrize(
    ("written", "meant"),
    [("12%2F%3F%23%5B", "12/?#["), ("p@ss", "p@ss"), ("a:b+c&d=e!$ é", "a:b+c&d=e!$ é")],
)
def test_a_password_that_has_one_reading_is_taken(read, name, written, meant):
    address, prefix = WITH_A_PASSWORD[name]
    config = read(name, address.format(written))
    assert (config[f"{prefix}USER"], config[f"{prefix}PASSWORD"]) == ("ann", meant)


@pytest.mark.parametrize(
    ("name", "value", "setting", "meant"),
    [
        ("DATABASE_URL", "postgres://db/site?user=a@b&sslrootcert=/c", "HOST", "db"),
        ("DATABASE_URL", "postgres://ann:pw@//run/postgresql/site", "HOST", "/run/postgresql"),
        ("DATABASE_URL", "sqlite:////home/a@b/db.sqlite3", "NAME", "/home/a@b/db.sqlite3"),
        ("EMAIL_URL", "smtp://a@b.example:pw@mail/?from=a@b", "EMAIL_HOST_USER", "a@b.example"),
        ("EMAIL_URL", "filemail:////home/a@b", "EMAIL_FILE_PATH", "/home/a@b"),
        ("EMAIL_URL", "smtps://mail", "EMAIL_PORT", 587),
        ("EMAIL_URL", "smtps://mail:587", "EMAIL_USE_TLS", True),
        ("EMAIL_URL", "smtp+ssl://mail:465", "EMAIL_USE_SSL", True),
        ("EMAIL_URL", "smtp://mail:465?EMAIL_USE_SSL=1", "EMAIL_USE_SSL", True),
    ],
)
def test_less_usual_addresses_are_taken(read, name, value, setting, meant):
    assert read(name, value)[setting] == meant


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("EMAIL_URL", "smtps://ann:pw@mail:465", "smtp+ssl://"),
        ("EMAIL_URL", "smtp+tls://mail:465", "smtp+ssl://"),
        ("EMAIL_URL", "smtp://mail:465", "smtp+ssl://"),
        ("EMAIL_URL", "smtp+ssl://mail:587", "smtp+tls://"),
        ("MASTERMIND_URL", "https://example.com/games/", "cannot live under a sub-path"),
    ],
)
def test_an_address_that_cannot_work_is_refused_with_advice(read, name, value, advice):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must be") as refusal:
        read(name, value)
    assert advice in str(refusal.value)
