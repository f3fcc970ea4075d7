"""What docs/hosting.md tells an operator about PostgreSQL."""

import json
import subprocess

from tests.support.postgres import program
from tests.support.server import ROOT, Server, free_port, manage
from tests.support.wire import Wire

DUMP = "dumpdata --natural-foreign -e contenttypes -e auth.permission -e sessions -o"


def test_a_database_that_is_down_gives_a_503_and_the_site_recovers(cluster, new_database, tmp_path):
    with Server(tmp_path, DATABASE_URL=new_database()) as server:
        player = Wire(server).sign_up().sit_down()
        row = {"row": 1, "pegs": "1122", "pinned": "...."}
        cluster.stop()
        try:
            answers = [
                *map(player.get, ["/", "/healthz", "/missing/"]),
                player.move("confirm", **row),
            ]
        finally:
            cluster.start()
        for answer in answers:
            assert (answer.status, answer.headers["Retry-After"]) == (503, "5")
            assert "The database cannot be used just now" in answer.text
        assert {player.get("/healthz").text for _ in range(20)} == {"ok\n"}
        assert "Row 1: red, red, blue, blue." in player.move("confirm", **row).text


def test_a_database_that_is_down_at_the_start_is_one_line(tmp_path):
    url = f"postgres://ann:hunter2@127.0.0.1:{free_port()}/site"
    result = manage(tmp_path, "serve", "--port", free_port(), DATABASE_URL=url)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, "DATABASE_URL" in line, "hunter2" in line) == (1, True, False)


def test_a_home_site_moves_to_postgresql_and_is_backed_up_there(new_database, tmp_path):
    assert DUMP in (ROOT / "docs" / "hosting.md").read_text()
    with Server(tmp_path) as home:
        ann, guest = Wire(home).sign_up().sit_down(), Wire(home).sit_down()
        ann.win(tmp_path / "db.sqlite3")
        guest.move("place", row=1, pegs="12..", pinned="....")
        data = json.loads(ann.get("/accounts/data/").text)
    assert data["records"]

    moved, restored = new_database(), new_database()
    assert manage(tmp_path, *DUMP.split(), tmp_path / "home.json").returncode == 0
    for command in (["migrate"], ["loaddata", tmp_path / "home.json"]):
        assert manage(tmp_path, *command, DATABASE_URL=moved).returncode == 0
    dump = tmp_path / "site.dump"
    subprocess.run([program("pg_dump"), "--format=custom", "--file", dump, moved], check=True)
    subprocess.run([program("pg_restore"), "--no-owner", "--dbname", restored, dump], check=True)

    with Server(tmp_path, DATABASE_URL=restored) as hosted:
        ann.site = guest.site = hosted
        assert 'name="pegs" value="12.."' in guest.get("/").text
        ann.sign_in()
        after = json.loads(ann.get("/accounts/data/").text)
        assert (after["games"], after["records"]) == (data["games"], data["records"])
        assert guest.sign_up("bob").get("/accounts/").status == 200  # new rows get new ids
