"""The databases that releases have made."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection

from games.middleware.visitors import COOKIE
from tests.support.site import Site
from tests.support.wire import Wire

FOLDER = Path(__file__).parents[1] / "data" / "stored"
RELEASES = sorted(FOLDER.glob(f"*.{connection.vendor}.sql"))
# Of level 1. Their codes are 335 and 433.
SOLVED_PUZZLE, BEGUN_PUZZLE = "412.00-154.01-155.10", "221.00-133.20-445.10"


def token_of(guest):
    return guest.ljust(43, "_")


def tables_in(release):
    return re.findall(r'CREATE TABLE (?:"|public\.)(\w+)', release.read_text(encoding="utf-8"))


def site_with(release, cluster):
    """It is not started yet, and migrates when it is."""
    site = Site(database_url=cluster.new_database() if cluster else "")
    dump = release.read_text(encoding="utf-8")
    if cluster:
        site.query(dump)
    else:
        with closing(sqlite3.connect(site.folder / "db.sqlite3")) as database:
            database.executescript(dump)
    return site


def sit_down(site, guest):
    """Returns a browser with the cookie of this guest, and the page of their board."""
    wire = Wire(site)
    wire.cookies[COOKIE] = token_of(guest)
    return wire, wire.sit_down().page
