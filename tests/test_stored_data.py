"""What people stored with a release opens, whole, in this version."""

import re

import pytest
from django.db import connection

from games.rules.scoring import align
from mastermind_site.storage import sqlite_files
from tests.support.games import PASSWORD, token_hash
from tests.support.stored import FOLDER, RELEASES, sit_down, site_with, tables_in, token_of
from tests.support.wire import Wire

RELEASE = FOLDER / f"0.1.0.{connection.vendor}.sql"
SECOND_RELEASE = FOLDER / f"0.2.0.{connection.vendor}.sql"
ROW = {"pegs": "1234", "pinned": "...."}
# Where a released table or column is now, as SQL that gives its released values.
IN_MATCH = "(SELECT {} FROM games_gameinmatch WHERE game_id = games_game.id)"
MOVED = {
    "games_entry": "games_roundentry AS games_entry",
    "games_tally": "games_ratelimitcount AS games_tally",
    "games_player.last_move_on": "last_seen_on",
    "games_entry.end": "REPLACE(games_entry.\"end\", 'removed', 'left')",
    "games_player.device_hash": (
        "(SELECT token_hash FROM games_device"
        " WHERE player_id = games_player.id AND token_hash <> games_player.token_hash)"
    ),
    "games_round.draft_id": "codemakers_game_id",
    "games_game.kind": "CASE kind_name WHEN 'match' THEN 'ordinary' ELSE kind_name END",
    "games_game.in_hand": "is_current OR kind_name NOT IN ('ordinary', 'match', 'computer')",
    "games_game.match_id": IN_MATCH.format("match_id"),
    "games_game.number": f"COALESCE({IN_MATCH.format('number')}, 1)",
    "games_game.hand_pegs": "draft_pegs",
    "games_game.hand_pinned": "draft_locked",
    "games_game.hand_pins": "draft_pins",
    "games_game.hand_stamp": "draft_stamp",
    "django_content_type.model": (
        "CASE model WHEN 'roundentry' THEN 'entry' WHEN 'ratelimitcount' THEN 'tally'"
        " WHEN 'leaderboardentry' THEN 'standing' ELSE model END"
    ),
    "auth_permission.codename": "REPLACE(codename, 'leaderboardentry', 'standing')",
}
WORKED_OUT_AGAIN = {"records_review", "records_standing"}
# For each guest: what their board shows, a move, and what that move is answered with.
GUESTS = {
    "guessing": ("Riga 2, foro 2: B", "confirm", {"row": 2, **ROW}, "Risolto in 2 righe"),
    "placing": ("Secret, hole 2: blue", "confirm-code", {"row": 0, **ROW}, "Over to"),
    "handover": ("Pass the device to Bob", "ready", {}, "Bob, find the code"),
    "scoring": (
        "Take out black pin",
        "confirm-hints",
        {"row": 1, "pins": "bw"},
        "1 black, 1 white",
    ),
    "computer": ("Think of a code", "confirm-hints", {"row": 1, "pins": "b"}, "computer’s row 2"),
    "lost": ("Out of rows", "next", {}, "Fill row 1"),
    "gave-up": ("You gave up", "next", {}, "Fill row 1"),
    "won": ("Solved in 3 rows", "next", {}, "Record: row 3"),
}


@pytest.fixture(scope="module", params=RELEASES, ids=lambda release: release.stem)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def site(release, cluster):
    site = site_with(release, cluster)
    kept = [table for table in tables_in(release) if table not in WORKED_OUT_AGAIN]
    columns = {table: columns_of(site, table) for table in kept}

    def stored(moved):
        return {table: rows_of(site, table, names, moved) for table, names in columns.items()}

    site.as_released = stored({})
    with site:  # It migrates as it starts.
        site.as_migrated = stored(MOVED)
        yield site
        assert "Traceback" not in site.output


def columns_of(site, table):
    columns = site.query(
        f"SELECT column_name FROM information_schema.columns WHERE table_name = '{table}'"
        if site.database_url
        else f"SELECT name FROM pragma_table_info('{table}')"
    )
    return [name for (name,) in columns]


def rows_of(site, table, columns, moved):
    # Qualified, or SQLite would take the name of a missing column for a string.
    names = ", ".join(moved.get(f"{table}.{name}", f'{table}."{name}"') for name in columns)
    return set(map(repr, site.query(f"SELECT {names} FROM {moved.get(table, table)}")))


def test_there_is_a_release_to_open():
    assert RELEASE in RELEASES


def test_every_stored_value_is_still_there(site):
    """A migration that moves or rewrites a column must account for it in `MOVED`."""
    ours = [table for table in site.as_released if re.match("(games|records|accounts)_", table)]
    assert len(ours) >= 12
    assert len(site.as_released["games_game"]) >= 20
    for table, rows in site.as_released.items():
        if table in ours:
            assert site.as_migrated[table] == rows, table
        else:  # Django adds to its own: migrations, permissions and the like.
            assert site.as_migrated[table] >= rows, table


@pytest.mark.sqlite_only
def test_the_upgraded_database_counts_as_whole(site):
    assert sqlite_files.fault_in(site.folder / "db.sqlite3") is None


@pytest.mark.parametrize("guest", GUESTS)
def test_a_guests_game_is_as_it_was_left_and_goes_on(site, guest):
    shown, move, fields, answer = GUESTS[guest]
    wire, page = sit_down(site, guest)
    assert shown in page
    assert answer in wire.move(move, **fields).text


@pytest.mark.parametrize("release", [RELEASE], indirect=True, ids=[RELEASE.stem])
def test_a_game_whose_first_pin_has_the_stamp_of_an_answer_taken_back_goes_on(site):
    query = "SELECT draft_pins, draft_stamp FROM games_game WHERE rules_key = '4x6x10-aligned'"
    assert site.query(query) == [("b", 1)]
    wire, page = sit_down(site, "corrected")
    assert "Secret code: yellow, yellow, purple, orange" in page
    assert "Score the computer’s row 2" in page
    (guess,) = site.query(
        "SELECT pegs FROM games_guess JOIN games_game ON game_id = games_game.id"
        " WHERE rules_key = '4x6x10-aligned' AND \"row\" = 2"
    )[0]
    pins = "".join(align((4, 4, 5, 6), tuple(map(int, guess))))
    assert "computer’s row 3" in wire.move("confirm-hints", row=2, pins=pins).text


def test_a_guest_keeps_quick_fill_off_and_is_the_first_player_of_their_device(site):
    wire, page = sit_down(site, "won")
    game_id = wire.game_id
    assert 'data-quick-fill="off"' in page
    assert wire.post("/players/add/", htmx=False, name="Otter", owns_the_games="no").status == 302
    first, added = re.findall(r"/players/(\d+)/switch/", wire.get("/you/").text)[1:]
    wire.post(f"/players/{added}/switch/", htmx=False)
    assert 'data-quick-fill="on"' in wire.sit_down().page
    wire.post(f"/players/{first}/switch/", htmx=False)
    assert ('data-quick-fill="off"' in wire.sit_down().page, wire.game_id) == (True, game_id)


def test_the_account_signs_in_and_finds_all_it_had(site):
    wire = Wire(site)
    wire.sit_down()
    wire.post("/accounts/login/", htmx=False, login="ann", password=PASSWORD)
    assert "Row 1: orange, orange, orange, orange" in wire.sit_down().page
    wire.move("give-up")
    assert "Row 1: purple, purple, purple, purple" in wire.move("next").text

    assert "6 pegs, 7 colours, 5 rows" in wire.get("/records/").text
    assert "Best streak</dt><dd>1<" in wire.get("/daily/").text
    assert "of the 10 games that you need" in wire.get("/leaderboards/").text
    lists = "".join(wire.get(page).text for page in ("/history/", "/challenges/", "/daily/"))
    links = set(re.findall(r'href="(/(?:history|challenges|board|daily)/[^"]+)"', lists))
    pages = [wire.get(link) for link in links]
    unfinished = re.findall(r'action="(/games/[^"]+/resume/)"', wire.get("/play/").text)
    pages += map(wire.post, unfinished)
    assert (len(pages) >= 7, {page.status for page in pages}) == (True, {200})
    assert any("2 rows" in page.text and "Your challenge" in page.text for page in pages)
    games = (link.split("/")[2] for link in links if link.startswith("/history/"))
    reviews = (wire.post(f"/games/{game}/review/").text for game in games)
    assert sum("Try again from here" in review for review in reviews) >= 2
    rules = re.search(r'name="rules" value="(.+?)"', wire.get("/you/?rules=4x6x10").text)[1]
    assert 'class="games" d="M' in wire.post("/you/progress/", rules=rules).text
    assert '"username": "Ann"' in wire.get("/accounts/data/").text


@pytest.mark.parametrize("release", [SECOND_RELEASE], indirect=True, ids=[SECOND_RELEASE.stem])
def test_a_look_that_was_stored_without_its_row_is_shown(site):
    assert "Shield opened: game 1</span>" in sit_down(site, "looked")[1]
    assert "Shield opened" not in sit_down(site, "handover")[1]


@pytest.mark.parametrize("dump", RELEASES, ids=lambda release: release.stem)
@pytest.mark.parametrize("is_struck", [False, True], ids=["honest", "struck"])
def test_rankings_are_worked_out_again_from_the_games_and_a_strike_holds(dump, is_struck, cluster):
    site = site_with(dump, cluster)
    ((ann,),) = site.query("SELECT player_id FROM records_standing WHERE id = 1")
    hers = f"player_id = {ann} AND rules_key = '4x6x10'"
    if is_struck:  # as both releases did it
        site.query(f"UPDATE games_game SET ranked = false WHERE {hers}")
    site.query(
        f"UPDATE games_game SET rules_key = '4x6x7' WHERE {hers} AND ranked AND outcome = 'won'"
    )
    entries = (
        "SELECT rules_key, average, games, missing FROM records_leaderboardentry"
        f" WHERE player_id = {ann} ORDER BY rules_key"
    )
    # On mini 4 she has won in 3 rows, and lost. Only 0.2.0 stored figures: 5.85 for that win.
    mini, custom = ("4x6x10", 8, 2, 1), ("6x7x5-empty-aligned-strict", 2, 1, 1)
    if dump == SECOND_RELEASE:
        mini, custom = ("4x6x10", 9.42, 2, 0), ("6x7x5-empty-aligned-strict", 6.17, 1, 0)
    with site:
        assert list(map(tuple, site.query(entries))) == ([custom] if is_struck else [mini, custom])
        for _batch in range(6):
            Wire(site).get("/leaderboards/")
        assert {missing for *_entry, missing in site.query(entries)} == {0}


@pytest.fixture(scope="module")
def added_to(cluster):
    """0.2.0's database, upgraded after it is given a strike, rights for staff and shared names."""
    site = site_with(SECOND_RELEASE, cluster)
    ((site.struck, user),) = site.query(
        "SELECT id, user_id FROM games_player WHERE user_id IS NOT NULL ORDER BY id LIMIT 1"
    )
    site.query(
        "INSERT INTO django_admin_log"
        " (action_time, object_id, object_repr, action_flag, change_message, user_id) VALUES"
        f" ('2100-01-01', '{site.struck}', '', 2, 'Struck from the leaderboards.', {user})"
    )
    site.query("UPDATE accounts_user SET is_staff = true")
    site.query(
        "INSERT INTO accounts_user_user_permissions (user_id, permission_id)"
        " SELECT accounts_user.id, auth_permission.id FROM accounts_user, auth_permission"
        " WHERE codename IN ('view_standing', 'strike_standing')"
    )
    for guest, name in [("guessing", "Zoë"), ("lost", "ZOË"), ("won", "ann")]:
        own = f"token_hash = '{token_hash(token_of(guest))}'"
        site.query(f"UPDATE games_player SET name = '{name}' WHERE {own}")
    with site:
        yield site


def test_a_strike_that_only_the_admins_log_recalls_is_noted(added_to):
    struck = "SELECT player_id FROM records_strike JOIN games_game ON game_id = games_game.id"
    assert set(map(tuple, added_to.query(struck))) == {(added_to.struck,)}


def test_staff_keep_the_rights_that_they_were_given_over_leaderboard_entries(added_to):
    ann = Wire(added_to)
    ann.sign_in()
    entries = ann.get("/admin/records/leaderboardentry/")
    assert (entries.status, '<option value="strike">' in entries.text) == (200, True)
    assert ann.get("/admin/records/record/").status == 403


def test_those_who_shared_a_name_keep_it_and_are_told_apart(added_to):
    pages = [sit_down(added_to, guest)[1] for guest in ("guessing", "lost", "won")]
    shown = [re.search(r'(?s)id="who".*?<bdi>(.*?)</bdi>', page)[1] for page in pages]
    assert shown == ["Zoë", "ZOË (2)", "ann (2)"]
