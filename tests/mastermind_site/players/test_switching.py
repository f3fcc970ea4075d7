import pytest

from games.middleware.visitors import PLAYER_COOKIE
from games.models import Player
from tests.support.forms import form_on
from tests.support.games import Guest, deal, everything_stored, fresh, guesses, win, words
from tests.support.others import send_challenge, solve, start_daily, take_up


def test_each_player_has_their_own_games_records_streak_and_preferences(guest, otter, fox):
    game = win(otter, 2, theme="dark")
    start_daily(guest)
    solve(guest)

    def seen():
        return [
            guest.game_on_board == game,
            str(game.pk) in guest.get("/history/").text,
            "2 rows" in words(guest.get("/records/")),
            "1 day in a row" in words(guest.get("/play/")),
            'data-theme="dark"' in guest.get("/").text,
        ]

    assert guest.switch_to(fox).url == "/"
    assert (guest.playing, seen()) == ("Fox", [False] * 5)
    guest.switch_to(otter)
    assert (guest.playing, seen()) == ("Otter", [True] * 5)


def test_every_page_offers_the_other_players(guest, fox):
    for page in ("/", "/play/", "/help/", "/missing/"):
        assert 'aria-label="Play as Fox"' in guest.get(page).text


@pytest.mark.parametrize("signed_in", [False, True])
def test_a_move_a_note_and_a_review_are_taken_for_any_player_here(guest, fox, ann, signed_in):
    guest.game = deal(fox)
    if signed_in:
        guest.sign_in(leave_games="on")
    guest.confirm("1122")
    guest.move("note", spot="5", mark="out")
    guest.confirm("1234", row=2)
    assert guest.playing == ("ann" if signed_in else "Otter")
    assert "Skill" in words(guest.post(f"/games/{guest.game.pk}/review/", follow=True))
    game = fresh(guest.game)
    assert (guesses(game), game.notes["5"][0], game.record.player) == (["1122", "1234"], "out", fox)


def test_a_senders_page_goes_on_watching_after_a_switch(guest, otter, fox):
    link = send_challenge(guest)
    guest.switch_to(fox)
    take_up(link, "Zoë")
    assert "Zoë has started." in guest.get(f"{link}friends/").text
    assert "Otter challenges you" in words(guest.get(link))


def test_another_device_cannot_pass_for_one_of_these_players(fox):
    stranger, game = Guest(), deal(fox)
    stranger.add_player("Eve")
    stranger.cookies[PLAYER_COOKIE] = str(fox.pk)
    before = everything_stored()
    fields = {"as_player": fox.pk, "row": 1, "pegs": "1234", "pinned": "....", "spot": "1"}
    for move in ("confirm", "note", "review"):
        assert stranger.move(move, game_id=game.pk, **fields).status_code == 404
    assert (stranger.playing, everything_stored()) == ("Eve", before)


def test_a_form_left_open_is_taken_for_the_player_whose_page_it_was(guest, otter, fox):
    action, fields = form_on(guest, "/settings/")
    guest.switch_to(fox)
    guest.post(action, fields | {"theme": "dark"})
    assert dict(Player.objects.values_list("name", "theme")) == {"Otter": "dark", "Fox": "system"}
    assert guest.playing == "Otter"


def test_switching_while_signed_in_asks_first(guest, fox):
    guest.sign_up()
    question = guest.get(guest.switch_to(fox).url)
    assert ("That signs ann out." in words(question), guest.is_signed_in) == (True, True)
    guest.switch_to(fox, sign_out="on")
    assert (guest.is_signed_in, guest.playing) == (False, "Fox")


def test_a_match_starts_from_the_names_on_the_device(guest, fox):
    guest.switch_to(fox)
    action, fields = form_on(guest, "/new/?players=2")
    guest.post(action, fields)
    assert guest.game_on_board.lineup[:2] == ("Fox", "Otter")
