import re

from tests.support.links import PATH
from tests.support.server import manage
from tests.support.site import Site
from tests.support.wire import Wire


def test_the_last_seven_days_have_a_backup_which_restores_the_games_and_no_link():
    with Site() as site:
        phone, folder = Wire(site), site.folder / "backups"
        phone.sit_down().move("confirm", row=1, pegs="1122", pinned="....")
        link = re.search(PATH, phone.post("/players/link/", htmx=False).text)[0]
        site.stop()
        (todays,) = folder.iterdir()
        for day in range(1, 10):
            (folder / f"daily-2020-01-0{day}.sqlite3").touch()
        todays.unlink()
        site.start()
        assert sorted(file.name for file in folder.iterdir()) == [
            *(f"daily-2020-01-0{day}.sqlite3" for day in range(4, 10)),
            todays.name,
        ]
        assert link.split("/")[2].encode() not in todays.read_bytes()
        phone.move("give-up")
        site.stop()

        assert manage(site.folder, "restore", todays).returncode == 0
        site.start()
        assert "Row 2, hole 1" in phone.get("/").text
        assert Wire(site).get(link).status == 404


def test_a_site_with_an_address_makes_none():
    with Site(MASTERMIND_URL="http://games.example.com") as site:
        assert not (site.folder / "backups").exists()
