import pytest
from django.contrib.admin.models import CHANGE, LogEntry

from games import moves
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


def test_the_download_has_the_players_own_games_rows_and_records(guest, ann):
    win(None, 5)
    won = win(ann, 2, theme="dark")
    guest.sign_in()
    response = guest.get("/accounts/data/")
    data = response.json()
    (game,) = (game for game in data["games"] if game["outcome"] == "won")
    assert (game["id"], game["secret"]) == (str(won.pk), "1111")
    assert [(row["pegs"], row["hint"]["black"]) for row in game["rows"]] == [
        ("2222", 0),
        ("1111", 4),
    ]
    assert [record["rows"] for record in data["records"]] == [2]
    assert (data["account"]["username"], data["preferences"]["theme"]) == ("ann", "dark")
    assert ann.password not in response.text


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
    text = guest.get("/accounts/data/").text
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
