"""Reading the environment. A wrong value stops the start, with one line that names it."""

import os
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_HOST = re.compile(r"\.?[a-z0-9]([a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:]+\]|\*")
_MAIL_PORTS = {"smtp": 25, "smtps": 587, "smtp+tls": 587, "smtp+ssl": 465}
_ENCODED = (
    "percent-encoded in its user name and password: "
    "write / as %2F, ? as %3F, # as %23, @ as %40, [ as %5B and ] as %5D"
)


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def flag(name: str, *, default: bool) -> bool:
    value = text(name).lower()
    if value not in ("", "true", "on", "yes", "1", "false", "off", "no", "0"):
        _refuse(name, "true or false")
    return value in ("true", "on", "yes", "1") if value else default


def count(name: str) -> int:
    if not re.fullmatch(r"[0-9]?", text(name)):
        _refuse(name, "a number from 0 to 9")
    return int(text(name) or 0)


def folder(name: str, *, default: str) -> Path:
    try:
        return Path(text(name) or default).expanduser().absolute()
    except RuntimeError:
        _refuse(name, "a folder, under the home of a user who exists")


def sender(name: str) -> str:
    if not re.fullmatch(r"|[^\s<>@]+@[^\s<>@]+|[^<>\n]*<[^\s<>@]+@[^\s<>@]+>", text(name)):
        _refuse(name, "an email address")
    return text(name)


def contact(name: str) -> str:
    address = text(name).removeprefix("mailto:")
    if not re.fullmatch(r"|[^\s<>@]+@[^\s<>@]+|(?i:https?)://[^\s<>]+", address):
        _refuse(name, "an email address, or the address of a web page")
    return address


def hosts(name: str) -> list[str]:
    names = text(name).lower().replace(",", " ").split()
    if not all(map(_HOST.fullmatch, names)):
        _refuse(name, "host names with commas between, and no http:// or port")
    return names


def site_url(name: str) -> SplitResult | None:
    wanted = "an address with no path, such as https://games.example.com"
    url = _url(name, ("http", "https"), wanted)
    if url is None:
        return None
    host = re.sub(r":\d+$", "", url.netloc.lower())
    if not _HOST.fullmatch(host) or host[0] in ".*" or url.query:
        _refuse(name, wanted)
    if url.path.strip("/"):
        _refuse(name, f"{wanted}: the site cannot live under a sub-path, so give it a host name")
    return urlsplit(f"{url.scheme}://{url.netloc.lower()}")


def database(name: str, *, default: Path) -> dict[str, Any]:
    wanted = "an address such as postgres://user:password@host/database"
    url = _url(name, ("postgres", "postgresql", "sqlite"), wanted)
    if url and url.scheme != "sqlite" and re.search(r"@[\w.:,%\[\]-]*/", _after_host(url)):
        _refuse(name, _ENCODED)
    if url and not url.path.strip("/"):
        _refuse(name, wanted)
    config: dict[str, Any] = environ.Env.db_url_config(text(name)) if url else {"NAME": default}
    if url is None or url.scheme == "sqlite":
        config["ENGINE"] = "django.db.backends.sqlite3"
    elif find_spec("psycopg"):
        config["OPTIONS"] = {"connect_timeout": 5, **config.get("OPTIONS", {})}
    else:
        raise ImproperlyConfigured(f"{name} needs psycopg, which is the `postgres` extra.")
    # Connections stay open, and one that has died is replaced at the next request.
    return {**config, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def email(name: str) -> dict[str, Any]:
    """Django's EMAIL_ settings, or nothing if no mail is set up."""
    wanted = "an address such as smtp+tls://user:password@host:587"
    url = _url(name, ("smtp", "smtps", "smtp+tls", "smtp+ssl", "consolemail", "filemail"), wanted)
    if url is None:
        return {}
    if url.scheme.startswith("smtp"):
        if "@" in re.sub(r"[?&]\w+=[^&#]*", "", _after_host(url)):  # an option may hold one
            _refuse(name, _ENCODED)
        if not url.hostname:
            _refuse(name, wanted)
    config = environ.Env.email_url_config(text(name))
    config["EMAIL_PORT"] = url.port or _MAIL_PORTS.get(url.scheme)
    if url.port == 465 and not config.get("EMAIL_USE_SSL"):
        _refuse(name, "smtp+ssl://... for port 465, which speaks TLS from the start")
    if url.port == 587 and config.get("EMAIL_USE_SSL"):
        _refuse(name, "smtp+tls://... for port 587, which turns to TLS with STARTTLS")
    return {setting: value for setting, value in config.items() if value}


def _url(name: str, schemes: tuple[str, ...], wanted: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        url = urlsplit(text(name))
        is_valid = url.scheme in schemes and url.port != 0
    except ValueError:
        is_valid = False
        if re.match(r"[^/]*//.*[/?#\[\]].*@", text(name)):
            wanted = _ENCODED
    if not is_valid:
        _refuse(name, wanted)
    return url


def _after_host(url: SplitResult) -> str:
    """A bare / ? or # in a password ends the host early, and leaves the real one in here."""
    return url._replace(scheme="", netloc="").geturl()


def _refuse(name: str, wanted: str) -> NoReturn:
    # The value is left out: it may hold a password.
    raise ImproperlyConfigured(f"{name} must be {wanted}.")
