import json

import pytest
from allauth.account.models import EmailAddress
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.management import call_command

from games import moves
from games.models import Game, Player
from games.moves import batches
from mastermind_site.accounts import deleting
from mastermind_site.accounts.models import User
from records.models import LeaderboardEntry, Record
from tests.support.games import (
    PASSWORD,
    deal,
    everything_stored,
    hide,
    placement,
    play_rows,
    start_match,
    win,
)
from tests.support.threads import at_once
from tests.support.wire import Wire


def download(browser):
    return b"".join(browser.get("/accounts/data/").streaming_content).decode()


def test_the_download_has_the_players_own_games_rows_and_records(guest, ann):
    win(None, 5)
    won = win(ann, 2, theme="dark")
    guest.sign_in()
    text = download(guest)
    data = json.loads(text)
    (game,) = (game for game in data["games"] if game["outcome"] == "won")
    assert (game["id"], game["secret"]) == (str(won.pk), "1111")
    assert [(row["pegs"], row["hint"]["black"]) for row in game["rows"]] == [
        ("2222", 0),
        ("1111", 4),
    ]
    assert [record["rows"] for record in data["records"]] == [2]
    assert (data["account"]["username"], data["preferences"]["theme"]) == ("ann", "dark")
    assert ann.password not in text


@pytest.mark.parametrize(
    "begin",
    [
        lambda ann: deal(ann, secret="6543"),
        lambda ann: moves.place_pegs(game=start_match(ann), placement=placement("6543", row=0)),
        lambda ann: play_rows(hide(start_match(ann), "6543"), "1111"),
    ],
    ids=["solo", "being placed", "waiting for a hint"],
)
def test_the_download_holds_no_secret_that_is_still_in_play(guest, ann, begin):
    game = begin(ann)
    guest.sign_in()
    text = download(guest)
    assert (str(game.pk) in text, '"6543"' in text) == (True, False)


def test_deleting_the_account_needs_the_password_and_leaves_no_row_of_it(guest):
    win(None, 2)
    before = everything_stored()
    guest.sign_up(email="ann@example.com")
    guest.post("/new/", {"type": "mini", "level": "easy"})
    user = guest.game_on_board.player.user
    win(user, 3)
    start_match(user)
    assert "not your password" in guest.post("/accounts/delete/", {"password": "x"}).text
    guest.post("/accounts/delete/", {"password": PASSWORD})
    assert not guest.is_signed_in
    assert everything_stored() == before


def test_deleting_an_account_takes_its_name_out_of_the_admins_log(guest, ann, admin_user):
    LogEntry.objects.log_actions(admin_user.pk, [ann, admin_user], CHANGE)
    guest.sign_in()
    guest.post("/accounts/delete/", {"password": PASSWORD})
    assert [entry.object_repr for entry in LogEntry.objects.all()] == ["admin"]


def test_nor_does_the_log_keep_anything_about_its_player_records_or_standings(ann, admin_user):
    for user in (ann, admin_user):
        win(user, 2)
    for model in (Player, Record, LeaderboardEntry):
        LogEntry.objects.log_actions(admin_user.pk, model.objects.all(), CHANGE)
    User.objects.filter(pk=ann.pk).update(username="renamed")
    deleting.delete_user(User.objects.get(pk=ann.pk))
    assert [entry.get_edited_object() is not None for entry in LogEntry.objects.all()] == [True] * 3


@pytest.mark.parametrize("crashes", [False, True])
def test_a_large_account_is_deleted_in_batches(transactional_db, ann, monkeypatch, crashes):
    def crash(batch):
        raise SystemError

    monkeypatch.setattr(batches, "GAMES_PER_BATCH", 2)
    for _game in range(6):
        win(ann, 2)
    start_match(ann)
    if crashes:
        with monkeypatch.context() as patch:
            patch.setattr(batches, "run_in_batches", crash)
            deleting.delete_user(ann)
        assert (User.objects.count(), LeaderboardEntry.objects.count(), Record.objects.count()) == (
            0,
            0,
            0,
        )
        assert Game.objects.exists()
        call_command("prune")
    else:
        deleting.delete_user(ann)
    assert (User.objects.count(), Player.objects.count(), Game.objects.count()) == (0, 0, 0)


def test_an_account_that_is_deleted_twice_at_once_gives_no_error(server):
    ann = Wire(server).sign_up().sit_down()
    ann.move("give-up")
    form = {"htmx": False, "password": PASSWORD}
    answers = at_once(lambda _: ann.follow(ann.post("/accounts/delete/", **form)), copies=2)
    assert ([answer.status for answer in answers], User.objects.count()) == ([200, 200], 0)


@pytest.mark.parametrize("address", ["", "new@example.com"])
def test_an_old_email_address_is_kept_nowhere(guest, address):
    guest.sign_up(email="old@example.com")
    assert EmailAddress.objects.exists()
    guest.post("/accounts/email/", {"email": address, "password": PASSWORD})
    assert "old@example.com" not in str(everything_stored())


def test_prune_forgets_addresses_that_an_earlier_version_left(guest):
    guest.sign_up(email="old@example.com")
    call_command("prune")
    assert EmailAddress.objects.exists()
    User.objects.update(email="")
    call_command("prune")
    assert not EmailAddress.objects.exists()


def test_the_download_is_whole_however_many_pieces_it_comes_in(guest, ann, monkeypatch):
    monkeypatch.setattr("mastermind_site.accounts.download.GAMES_AT_A_TIME", 2)
    wins = [str(win(ann, rows).pk) for rows in (1, 2, 3, 4)]
    guest.force_login(ann)
    games = json.loads(download(guest))["games"][1:]
    assert [(game["id"], len(game["rows"])) for game in games] == list(
        zip(wins, (1, 2, 3, 4), strict=True)
    )
