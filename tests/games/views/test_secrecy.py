"""While the shield is shut, nothing that the browser receives depends on the secret."""

import re
from dataclasses import replace
from random import Random

import pytest

from games.rules import play, scoring
from tests.support.games import Guest
from tests.support.others import send_challenge, take_up
from tests.support.secrecy import anonymous

pytestmark = pytest.mark.django_db


@pytest.fixture
def same_luck(monkeypatch):
    """Pins fall alike for the same counts, unless their places depend on something else."""
    monkeypatch.setattr(scoring, "SystemRandom", lambda: Random(1))


def transcript(secret, *, peek=False):
    guest = Guest()
    guest.deal(secret=secret)
    if peek:
        guest.move("open-shield")
    responses = [
        guest.move("close-shield"),
        guest.get("/"),
        guest.place("11..", pinned="1...", stamp=1),
        guest.confirm("11.."),
        guest.confirm("1122"),
        guest.confirm("1122"),
        guest.confirm("5555"),
        guest.confirm("9999", row=2),
        guest.confirm("5566", row=2, htmx=False),
        guest.move("next"),
        *map(guest.move, ["suggest", "check-row", "codes-left"]),
        guest.get("/", headers={"HX-Request": "true"}),
        guest.post("/new/", {"type": "mini", "level": "easy"}),
        *map(guest.get, ["/", "/?ask=open-shield", "/new/", "/settings/", "/help/", "/missing/"]),
    ]
    return [anonymous(response, guest) for response in responses]


@pytest.mark.parametrize("peek", [False, True], ids=["never opened", "closed again"])
def test_games_that_differ_only_in_their_secret_send_the_same_bytes(same_luck, peek):
    # Both answer 1122 with one black and one white, earned by different pegs.
    assert transcript("1234", peek=peek) == transcript("4321", peek=peek)


def test_the_comparison_does_notice_a_different_hint(same_luck):
    assert transcript("1234") != transcript("1134")


def test_the_comparison_does_notice_pins_that_are_laid_by_their_pegs(same_luck, monkeypatch):
    answer = play.answer

    def laid_by_their_pegs(state, **options):
        aligned = answer(replace(state, rules=replace(state.rules, aligned=True)), **options)
        return replace(aligned, rules=state.rules)

    monkeypatch.setattr(play, "answer", laid_by_their_pegs)
    assert transcript("1234") != transcript("4321")


def test_the_pins_do_not_tell_which_hole_earned_them(same_luck):
    pins = []
    for guess in ("1356", "5624"):
        guest = Guest()
        guest.deal(secret="1234")
        row = anonymous(guest.confirm(guess), guest)
        assert "1 black, 1 white" in row
        pins.append(re.search(r'<span class="pins".*?</span>', row)[0])
    assert pins[0] == pins[1]


def test_the_places_of_the_pins_are_random_and_then_stay():
    seen = set()
    for _ in range(12):
        guest = Guest()
        guest.deal()
        sent = re.findall(r'data-pin="(.)"', guest.confirm("1356").text)[:4]
        assert sorted(sent) == [".", ".", "b", "w"]
        assert re.findall(r'data-pin="(.)"', guest.get("/").text)[:4] == sent
        seen.add(tuple(sent))
    assert len(seen) > 1


def transcript_for_two(secret):
    guest = Guest()
    guest.start_match()
    guest.place(secret, row=0, pinned=secret, colour=secret[0], htmx=False)
    responses = [
        guest.send_row("confirm-code", secret, row=0, colour=secret[0], htmx=False),
        guest.send_row("confirm-code", "1234", row=0),
        guest.get("/"),
        guest.move("ready"),
        guest.send_row("confirm-code", "1234", row=0),
        guest.confirm("1122"),
        guest.move("confirm-hints", row=1, pins="ww"),
        guest.move("confirm-hints", row=1, pins="bw"),
        *map(guest.get, ["/", "/new/", "/history/", f"/history/{guest.game.pk}/", "/you/"]),
    ]
    return [anonymous(response, guest) for response in responses]


def test_after_a_codemaker_has_confirmed_it_nothing_depends_on_the_secret(same_luck):
    assert transcript_for_two("1234") == transcript_for_two("4321")


def friends_transcript(secret):
    link = send_challenge(Guest(), secret)
    friend = Guest()
    responses = [friend.get(link)]
    take_up(link, friend=friend)
    board = friend.game.get_absolute_url()
    responses += [
        *map(friend.get, [link, board, f"{board}?ask=share", "/challenges/"]),
        friend.get(f"{link}friends/?seen=nothing"),
        friend.confirm("5566"),
        *map(friend.move, ["open-shield", "close-shield", "send", "ready", "suggest", "next"]),
        *map(friend.get, [board, "/history/", f"/history/{friend.game.pk}/"]),
    ]
    token, ordinary = link.split("/")[2], str(friend.game_on_board.pk)
    return [anonymous(r, friend).replace(token, "LINK").replace(ordinary, "ID") for r in responses]


def test_nothing_that_a_friend_receives_depends_on_the_secret(same_luck):
    assert friends_transcript("1234") == friends_transcript("4411")
