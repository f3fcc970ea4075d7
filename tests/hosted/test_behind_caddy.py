"""The small server of docs/hosting.md: Caddy, SQLite, and the commands of its systemd units."""

import os
import re
import shlex
import ssl
import subprocess
import sys
from contextlib import contextmanager, suppress
from types import SimpleNamespace

from tests.support.games import PASSWORD
from tests.support.postgres import program
from tests.support.server import ROOT, Server, free_port, manage, wait_until
from tests.support.waiting import expect_news_through_a_restart
from tests.support.wire import OUTAGES, Wire

SHIPPED = ROOT / "docs" / "hosting"


def replaced(text, changes):
    for theirs, ours in changes.items():
        assert theirs in text
        text = text.replace(theirs, str(ours))
    return text


def commands(unit, **changes):
    paths = {"/opt/mastermind/.venv/bin/python": sys.executable, "/opt/mastermind": ROOT}
    text = replaced((SHIPPED / unit).read_text(), paths | changes)
    text = text.replace("%%", "%").replace("$$", "$")
    return [shlex.split(line) for line in re.findall(r"(?m)^ExecStart=(.+)", text)]


def settings(**changes):
    manual = (ROOT / "docs" / "hosting.md").read_text()
    lines = replaced(re.search(r"(?s)<<END\n(.+?)\nEND", manual)[1], changes).splitlines()
    return dict(line.split("=", 1) for line in lines)


@contextmanager
def caddy(folder, port, app):
    """Yields the certificate of its own authority, which is all that the players trust."""
    options = ["admin off", "local_certs", "skip_install_trust", "default_bind 127.0.0.1"]
    ours = [*options, f"http_port {free_port()}", f"https_port {port}"]
    changes = {"games.example.com": "localhost", ":8000": f":{app.port}"}
    changes["\n{\n"] = "\n".join(["", "{", *ours, ""])
    (folder / "Caddyfile").write_text(replaced((SHIPPED / "Caddyfile").read_text(), changes))
    homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    command = [program("caddy"), "run", "--config", folder / "Caddyfile"]
    with (
        (folder / "caddy.log").open("wb") as log,
        subprocess.Popen(command, env=os.environ | homes, stderr=log) as process,
    ):
        try:
            yield folder / "caddy" / "pki" / "authorities" / "local" / "root.crt"
        finally:
            process.terminate()


def visitor(url, authority):
    wire = Wire(SimpleNamespace(url=url), tls=ssl.create_default_context(cafile=authority))
    wire.headers |= {"Origin": url, "X-Forwarded-For": "203.0.113.9"}
    return wire


def test_over_https_a_game_is_won_news_is_waited_for_and_the_nightly_backup_is_whole(tmp_path):
    port, data = free_port(), tmp_path / "data"
    url, folder = f"https://localhost:{port}", {"/var/lib/mastermind": data}
    app = Server(data, **settings(**{"https://games.example.com": url}, **folder))
    (app.command,), app.flags = commands("mastermind.service", **{"8000": app.port}), []

    def is_up():
        with suppress(*OUTAGES):
            return visitor(url, authority).get("/healthz").text == "ok\n"

    with app, caddy(tmp_path, port, app) as authority:
        wait_until(is_up)
        ann = visitor(url, authority).sign_up().sit_down()
        assert "Solved in 1 row" in ann.win(data / "db.sqlite3").text
        phone, login = visitor(url, authority), {"login": "ann", "password": PASSWORD}
        answers = [phone.get("/"), phone.post("/accounts/login/", htmx=False, **login)]
        cookies = [line for answer in answers for line in answer.headers.get_all("Set-Cookie")]
        assert phone.get("/accounts/").status == 200
        assert all("; Secure" in cookie or "Max-Age=0" in cookie for cookie in cookies)
        visitor(url, authority).sign_in(password="a guess")
        assert "Wrong name or password from 127.0.0.1" in app.output  # not the forged address
        expect_news_through_a_restart(lambda: visitor(url, authority), [app])
        for command in commands("mastermind-nightly.service", **folder):
            subprocess.run(command, env=app.environment, check=True, capture_output=True)
        app.stop()
        assert ann.get("/accounts/password/reset/key/1-the-key/").status == 502

    logged = (tmp_path / "caddy.log").read_text()
    assert "connection refused" in logged
    assert not re.search("the-key|remote_ip|203.0.113.9", logged)
    assert not any(path.stat().st_mode & 0o077 for path in (data, *data.iterdir()))
    (backup,) = data.glob("backup-*day.sqlite3")
    assert manage(tmp_path / "elsewhere", "restore", backup).returncode == 0
    records = manage(tmp_path / "elsewhere", "dumpdata", "records.Record").stdout
    assert records.count('"rows": 1') == 1
