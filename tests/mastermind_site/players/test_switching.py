import pytest

from games.middleware.visitors import PLAYER_COOKIE
from games.models import Player
from mastermind_site.accounts.models import User
from tests.support.forms import form_on
from tests.support.games import PASSWORD, Guest, deal, everything_stored, fresh, guesses, win, words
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
    assert "Try again from here" in words(
        guest.post(f"/games/{guest.game.pk}/review/", follow=True)
    )
    game = fresh(guest.game)
    assert (guesses(game), game.notes["5"][0], game.record.player) == (["1122", "1234"], "out", fox)


def test_a_senders_page_goes_on_watching_after_a_switch(guest, otter, fox):
    link = send_challenge(guest)
    guest.switch_to(fox)
    take_up(link, "Zoë")
    assert "Zoë has started." in guest.get(f"{link}friends/?seen=nothing").text
    assert "Otter challenges you" in words(guest.get(link))


def test_another_device_cannot_pass_for_one_of_these_players(fox):
    stranger, game = Guest(), deal(fox)
    stranger.add_player("Eve")
    stranger.cookies[PLAYER_COOKIE] = str(fox.pk)
    before = everything_stored()
    stranger.post("/settings/", {"as_player": fox.pk, "theme": "dark"})
    fields = {"row": 1, "pegs": "1234", "pinned": "....", "spot": "1"}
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
    assert guest.game_on_board.in_match.match.names == ("Fox", "Otter")


def sign_in_as(name):
    def sign_in(guest):
        User.objects.create_user(name, password=PASSWORD)
        guest.post("/accounts/logout/")
        guest.sign_in(name, leave_games="on")

    return sign_in


def remove_otter(guest):
    guest.post(f"/players/{Player.objects.get(name='Otter').pk}/remove/", {"name": "Otter"})


@pytest.mark.parametrize("page", ["/settings/", "/new/", "/challenges/"])
@pytest.mark.parametrize(
    ("before", "meanwhile"),
    [
        (None, sign_in_as("bob")),
        (None, remove_otter),
        (sign_in_as("bob"), sign_in_as("eve")),
        (sign_in_as("bob"), lambda guest: guest.post("/accounts/logout/")),
    ],
    ids=["signed in", "removed", "another account", "signed out"],
)
def test_a_form_of_someone_who_has_gone_changes_nothing(guest, otter, fox, page, before, meanwhile):
    if before:
        before(guest)
    action, fields = form_on(guest, page)
    meanwhile(guest)
    stored = everything_stored()
    shown = f"http://testserver{page}"
    answer = guest.post(action, fields | {"theme": "dark"}, headers={"Referer": shown})
    assert (answer.url, everything_stored()) == (shown, stored)
    assert "Someone else is playing now" in words(guest.get(page))
    assert guest.post(action, fields, headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_a_newcomers_form_is_taken_for_the_player_whom_they_became(guest):
    action, fields = form_on(guest, "/settings/")
    guest.add_player("Otter")
    guest.switch_to(guest.add_player("Fox"))
    guest.post(action, fields | {"theme": "dark"})
    assert dict(Player.objects.values_list("name", "theme")) == {"Otter": "dark", "Fox": "system"}


def test_choosing_a_language_in_an_older_tab_leads_to_that_players_settings(guest, otter, fox):
    action, fields = form_on(guest, "/settings/")
    guest.switch_to(fox)
    guest.post(action, fields | {"language": "en"}, headers={"HX-Request": "true"})
    assert guest.playing == "Otter"
