"""The invitation, and what the sender of a challenge can see and do."""

import re

import pytest

from games.modes.challenges.models import Challenge
from tests.support.forms import form_on
from tests.support.games import Guest, status_of, win, words
from tests.support.others import follow_to_game, send_challenge, solve, take_up


@pytest.fixture
def link(guest):
    return send_challenge(guest)


def listed(guest, link):
    return re.findall(r"<strong><bdi>(.+?)</bdi>", guest.get(link).text)


def test_an_invitation_names_the_sender_and_the_rows_to_beat(guest):
    guest.game = win(guest.add_player("Otter"), 4)
    page = words(Guest().get(guest.move("send", htmx=False).url))
    assert "Otter challenges you Guess a hidden row of colours." in page
    assert "Otter solved it in 4 rows. Can you do better? mini 4 · 10 rows, and one game" in page


def test_a_sender_with_no_name_can_give_one(guest, link):
    too_long = guest.post(f"{link}name/", {"name": "W" * 21})
    assert (too_long.status_code, "at most 20 characters" in words(too_long)) == (400, True)
    guest.post(f"{link}name/", {"name": "Gran"})
    assert "Gran challenges you" in words(Guest().get(link))


def test_friends_are_ranked_by_rows_then_the_helped_the_playing_and_the_rest(guest, link):
    names = ["Quick", "Level", "Slow", "Helped", "Playing", "Lost"]
    lost, _playing, helped, slow, level, quick = (take_up(link, name) for name in names[::-1])
    lost.move("give-up"), helped.move("codes-left")
    solve(helped, 1), solve(slow, 10), solve(quick, 2), solve(level, 2)
    assert listed(guest, link) == names


def test_a_friend_who_is_removed_keeps_their_game_and_gets_no_other(guest, link):
    gone, _stays = take_up(link, "Ann"), take_up(link, "Bo")
    assert "Remove <bdi>Ann</bdi>?" in guest.get(link, {"remove": gone.game.pk}).text
    guest.post(f"{link}remove/", {"friend": gone.game.pk})
    assert gone.post(link).url == gone.game.get_absolute_url()
    assert "Solved" in status_of(solve(gone))
    assert listed(guest, link) == ["Bo"]
    assert "1 friend" in words(guest.get("/challenges/"))


def test_a_sender_cannot_remove_the_friend_of_another(guest, link):
    other = Guest()
    other.post(f"{send_challenge(other)}remove/", {"friend": take_up(link, "Ann").game.pk})
    assert listed(guest, link) == ["Ann"]


def test_a_withdrawn_link_takes_nobody_new_until_it_is_let_work_again(guest, link):
    begun = take_up(link)
    guest.post(f"{link}link/", {"is_withdrawn": "on"})
    for late in (Guest().get(link), Guest().post(link)):
        assert (late.status_code, "has withdrawn it" in words(late)) == (404, True)
    assert begun.get(link).url == begun.game.get_absolute_url()
    ending = solve(begun)
    assert ("Solved" in status_of(ending), link in ending.text) == (True, False)
    guest.post(f"{link}link/")
    assert take_up(link).game.secret == "1234"


def test_a_friend_sends_one_back_and_the_sender_plays_it(guest):
    link = send_challenge(guest, "123", type="nano")
    friend = take_up(link, "Zoë")
    assert "Finish a friend’s challenge first" in status_of(friend.move("send-back"))
    assert "Send one back" in solve(friend).text
    first, again = (friend.move("send-back", htmx=False) for _press in range(2))
    assert first.url == again.url
    follow_to_game(friend, first)
    assert "sent one back" not in guest.get(link).text
    answer = friend.send_row("confirm-code", "554", row=0, htmx=False).url
    assert f'href="{answer}">Play their code' in guest.get(link).text
    assert "Zoë challenges you" in words(guest.get(answer))
    assert "Sent back to you Zoë nano 3" in words(guest.get("/challenges/"))
    assert take_up(answer, friend=guest).game.secret == "554"
    assert "Sent back to you" not in words(guest.get("/challenges/"))
    friend.post(f"{answer}link/", {"is_withdrawn": "on"})
    assert answer not in guest.get(link).text


def test_only_a_challenge_can_be_answered(guest):
    guest.game = win(guest.token, 1)
    assert "Finish a friend’s challenge first" in status_of(guest.move("send-back"))
    assert not Challenge.objects.exists()


def test_a_sender_can_change_their_name(guest, link):
    guest.post(f"{link}name/", {"name": "Gran"})
    action, fields = form_on(guest, link, f"{link}name/")
    guest.post(action, fields | {"name": fields["name"] + "ny"})
    assert "Granny challenges you" in words(Guest().get(link))


def test_a_named_friend_is_not_asked_for_their_name_and_can_change_it_later(guest, link):
    friend = Guest()
    friend.add_player("Fox")
    assert "Start game Use another name than Fox" in words(friend.get(link))
    follow_to_game(friend, friend.post(*form_on(friend, link)))
    seen = guest.get(f"{link}friends/", {"seen": "nothing"})["Mastermind-Seen"]
    assert listed(guest, link) == ["Fox"]
    page = re.search(r'href="(.+?)">Change my name', solve(friend).text)[1]
    assert guest.post(page, {"name": "Goose"}).status_code == 404
    friend.post(page, {"name": "Foxy"})
    assert "Foxy" in guest.get(f"{link}friends/", {"seen": seen}).text


def test_one_that_is_sent_back_says_so(guest, link):
    guest.post(f"{link}name/", {"name": "Gran"})
    friend = take_up(link, "Fox")
    solve(friend)
    board = friend.game.get_absolute_url()
    follow_to_game(friend, friend.move("send-back", htmx=False))
    answer = friend.send_row("confirm-code", "6543", row=0, htmx=False).url
    assert "It is sent back: Gran finds it under Challenges." in words(friend.get(answer))
    assert f'href="{answer}">Sent back' in friend.get(board).text
    assert "sent back:" not in words(guest.get(link))
