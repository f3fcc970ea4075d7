import pytest

from tests.support.server import Server, manage
from tests.support.site import prepared
from tests.support.wire import Wire

URL = "https://games.example.com"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MASTERMIND_URL", "games.example.com"),
        ("MASTERMIND_URL", "https://"),
        ("MASTERMIND_URL", "https://example.com/games"),
        ("MASTERMIND_URL", "https://example.com:port"),
        ("MASTERMIND_ALLOWED_HOSTS", "http://example.com"),
        ("MASTERMIND_PROXY_COUNT", "-1"),
        ("MASTERMIND_SIGNUP", "maybe"),
        ("MASTERMIND_DEBUG", "2"),
        ("DATABASE_URL", "mysql://ann:hunter2@localhost/site"),
        ("DATABASE_URL", "postgres://ann:hunter2@localhost"),
        ("EMAIL_URL", "smtp://ann:hunter2@localhost:mail"),
        ("EMAIL_URL", "localhost"),
        ("MASTERMIND_CONTACT", "javascript:alert(1)"),
        ("MASTERMIND_EMAIL_FROM", "not an <address"),
        ("MASTERMIND_DATA_DIR", "~nobody-at-all/games"),
    ],
)
def test_a_wrong_value_stops_the_start_with_one_line_that_names_it(tmp_path, name, value):
    result = manage(tmp_path, "check", **{name: value})
    (line,) = result.stderr.splitlines()
    assert (result.returncode, line.startswith(name), "hunter2" in line) == (1, True, False)


def test_djangos_deployment_checks_pass_with_only_the_address_set(tmp_path):
    check = ["check", "--deploy", "--fail-level", "WARNING"]
    assert "no issues (0 silenced)" in manage(tmp_path, *check, MASTERMIND_URL=URL).stdout
    assert manage(tmp_path, *check).returncode == 1


def test_a_hosted_site_answers_only_to_its_name_but_tells_its_health_to_any(tmp_path):
    with Server(prepared(tmp_path), MASTERMIND_URL=URL) as server:
        wire, tls = Wire(server), {"X-Forwarded-Proto": "https"}
        assert wire.get("/", {"Host": "games.example.com", **tls}).status == 200
        assert wire.get("/", {"Host": "localhost", **tls}).status == 400
        assert wire.get("/healthz").text == "ok\n"
