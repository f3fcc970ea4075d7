"""The site as docs/hosting.md sets it up: nginx with TLS, two app servers, one PostgreSQL."""

import os
import ssl
import subprocess
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import psycopg
import pytest
from playwright.sync_api import expect

from games import limits
from tests.support.games import PASSWORD
from tests.support.postgres import program
from tests.support.server import ROOT, Server, free_port, is_listening, wait_until
from tests.support.table import Table
from tests.support.threads import at_once
from tests.support.waiting import expect_news_through_a_restart
from tests.support.wire import Wire


@contextmanager
def nginx(folder, port, apps):
    key = ["-newkey", "rsa:2048", "-nodes", "-keyout", folder / "privkey.pem"]
    certificate = ["-x509", "-subj", "/CN=localhost", "-out", folder / "fullchain.pem"]
    subprocess.run([program("openssl"), "req", *key, *certificate], check=True, capture_output=True)

    shipped = (ROOT / "docs" / "hosting" / "nginx.conf").read_text()
    for theirs, ours in {
        "games.example.com": "localhost",
        "/etc/ssl/mastermind": folder,
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        ":8001 ": f":{apps[0].port} ",
        ":8002 ": f":{apps[1].port} ",
    }.items():
        assert theirs in shipped
        shipped = shipped.replace(theirs, str(ours))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log {folder}/access.log; {scratch}\n{shipped} }}"
    )
    command = [program("nginx"), "-c", folder / "nginx.conf", "-e", folder / "error.log"]
    with subprocess.Popen(command) as process:
        try:
            wait_until(lambda: is_listening(port), seconds=10)
            yield
        finally:
            process.terminate()


@pytest.fixture
def site(new_database, tmp_path, browser):
    port, database = free_port(), new_database()
    variables = {
        "MASTERMIND_URL": f"https://localhost:{port}",
        "MASTERMIND_SECRET_KEY": os.urandom(32).hex(),
        "MASTERMIND_PROXY_COUNT": "1",
        "DATABASE_URL": database,
    }
    apps = [Server(tmp_path / name, **variables) for name in ("one", "two")]
    with ExitStack() as running:
        # At once, on an empty database: they have to take turns at migrating it.
        at_once(lambda number: running.enter_context(apps[number]), copies=2)
        running.enter_context(nginx(tmp_path, port, apps))
        options = {"base_url": variables["MASTERMIND_URL"], "ignore_https_errors": True}
        yield SimpleNamespace(
            url=variables["MASTERMIND_URL"],
            apps=apps,
            new_context=lambda: running.enter_context(browser.new_context(**options)),
            context=running.enter_context(browser.new_context(**options)),
            sql=running.enter_context(psycopg.connect(database, autocommit=True)).execute,
        )


def test_a_game_is_finished_whole_although_an_app_server_is_killed(site):
    table = Table(site.context.new_page(), token=None)
    page = table.page
    assert "max-age=31536000" in page.goto("/accounts/signup/").headers["strict-transport-security"]
    page.get_by_label("Username").fill("Ann")
    for field in page.get_by_label("Password").all():
        field.fill(PASSWORD)
    table.press("Sign up")
    expect(table.status).to_contain_text("signed in as Ann")
    assert all(cookie["secure"] for cookie in site.context.cookies())
    page.goto("/new/")
    page.get_by_role("checkbox", name="Repeated colours").uncheck()  # so that no row wins by luck
    table.press("Start game")
    expect(table.hole(1)).to_be_visible()
    (secret,) = site.sql("SELECT secret FROM games_game WHERE is_current").fetchone()

    rows = ["1122", "3344", "5566", "1111", "2222", "3333", secret]
    table.type("\n".join(rows[:2]) + "\n")
    expect(table.status).to_contain_text("Row 2:")
    table.type("\n".join(rows[2:5]) + "\n")
    site.apps[0].kill()
    table.type("\n".join(rows[5:]) + "\n")
    expect(table.status).to_contain_text("Solved in 7 rows", timeout=30_000)

    stored = site.sql(
        "SELECT row, pegs FROM games_guess JOIN games_hint ON guess_id = id ORDER BY 1"
    )
    assert stored.fetchall() == list(enumerate(rows, start=1))
    page.goto("/records/")
    expect(page.get_by_role("link", name="7 rows")).to_be_visible()
    assert not any(PASSWORD in app.output or "Traceback" in app.output for app in site.apps)


def test_a_room_is_played_across_both_servers_and_goes_on_when_one_is_killed(site):
    host, friend = (Table(site.new_context().new_page(), token=None) for _ in range(2))
    host.page.goto("/together/")
    host.press("Open a room")
    expect(host.page.get_by_role("button", name="Start round 1")).to_be_visible()
    friend.page.goto(host.page.url)
    friend.page.get_by_label("Your name").fill("Zoë")
    friend.press("Join")
    expect(host.page.get_by_role("link", name="Zoë")).to_be_visible()
    host.press("Start round 1")
    for table in (host, friend):
        expect(table.hole(1)).to_be_visible(timeout=30_000)
    (secret,) = site.sql("SELECT secret FROM games_round").fetchone()

    friend.type(("2222" if secret == "1111" else "1111") + "\n")
    expect(host.page.get_by_role("group", name="Zoë: row 1")).to_be_visible()
    site.apps[0].kill()
    for table in (host, friend):
        table.type(secret + "\n")
    for table in (host, friend):
        standings = table.page.get_by_role("table", name="Standings").get_by_role("row")
        expect(standings).to_contain_text(["10 points", "9 points"], timeout=30_000)
    assert not any("Traceback" in app.output for app in site.apps)


def test_requests_wait_for_news_on_both_servers_and_through_a_restart(site, tmp_path):
    def visitor():
        wire = Wire(site, tls=ssl.create_default_context(cafile=tmp_path / "fullchain.pem"))
        wire.headers["Origin"] = site.url
        return wire

    expect_news_through_a_restart(visitor, site.apps)


def test_both_servers_share_a_limit_that_a_forged_address_does_not_get_round(site):
    site.context.request.get("/accounts/login/")
    (token,) = (
        cookie["value"] for cookie in site.context.cookies() if cookie["name"] == "csrftoken"
    )
    statuses = [
        site.context.request.post(
            "/accounts/login/",
            form={"login": "ann", "password": "a guess", "csrfmiddlewaretoken": token},
            headers={"Origin": site.url, "X-Forwarded-For": f"203.0.113.{number}"},
        ).status
        for number in range(limits.WRONG_PASSWORDS_HERE.times + 1)
    ]
    assert statuses == [200] * limits.WRONG_PASSWORDS_HERE.times + [429]
    assert all("Wrong name or password from 127.0.0.1" in app.output for app in site.apps)
    assert not any("a guess" in app.output for app in site.apps)


def test_with_the_site_down_nginx_logs_no_visitor_and_no_reset_key(site, tmp_path):
    for app in site.apps:
        app.kill()
    assert site.context.request.get("/accounts/password/reset/key/1-the-key/").status == 502
    logged = "".join((tmp_path / name).read_text() for name in ("access.log", "error.log"))
    assert ("the-key" in logged, "127.0.0.1" in logged) == (False, False)
