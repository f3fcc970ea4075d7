"""What the big screen says of a race and of its results, and emoji."""

import re

import pytest

from games.models import RateLimitCount
from games.modes.rooms import emoji, limits, seating
from tests.support import rooms
from tests.support.games import words

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("guesses", "reach", "call"),
    [
        ("5566", 0, "Fox rules out a whole row."),
        ("1555", 2, "Fox is getting closer."),
        ("1256", 4, "Fox leaps forward!"),
        ("1256 1342", 5, "Fox has all the colours!"),
        ("1342 1256", 5, "Fox plays row 2."),
        ("1235", 6, "Fox has 3 black pins!"),
        ("1235 1234", 8, "Fox cracks the code in 2 rows!"),
        ("1555 " * 10, 2, ""),
    ],
)
def test_a_face_runs_as_far_as_its_best_hint_and_its_row_is_called(racing, guesses, reach, call):
    host, fox, _wren = racing
    host.news("screen"), fox.play(*guesses.split())
    found = re.findall(r'data-(?:reach|call)="(.*?)"', host.news("screen").text)
    assert found == [str(reach), call]


@pytest.mark.parametrize("rounds", [1, 3])
@pytest.mark.parametrize(
    ("rows", "shown"),
    [
        ([1], ["10"]),
        ([2, 1], ["10"]),
        ([1, 2, 3], ["10"]),
        ([1, 2, None], ["10"]),
        ([4, 3, 2, 1], ["10", "9", "8"]),
        ([1, None, None, None], ["10"]),
        ([None, None], []),
    ],
)
def test_the_big_screen_has_every_face_but_no_last_place_and_no_zero(rounds, rows, shown):
    members = rooms.gather(len(rows), rounds_wanted=rounds)
    host = members[0]
    rooms.start(host.seat)
    assert "0 points" not in host.open("screen/").text
    for member, count in zip(members, rows, strict=True):
        member.play(*["5555"] * (count - 1), "1234") if count else member.move("give-up")
    screen = host.open("screen/")
    assert re.findall(r"(\d+) points?\b", words(screen)) == shown
    on_steps, _end, beneath = screen.text.rpartition("</table>")
    faces = [part.count('class="screen-face"') for part in (on_steps, beneath)]
    left = len(rows) - len(shown)
    has_a_free_step = rounds == 1 and len(rows) <= 3
    assert faces == [len(shown), len(rows) if left == 1 and not has_a_free_step else left]
    if rounds == 1 and all(rows):
        assert f"Your place: {sorted(rows).index(rows[0]) + 1} of {len(rows)}" in host.open().text


@pytest.mark.parametrize("rounds", [1, 3])
def test_the_row_that_ends_a_round_is_called_even_after_the_others_time_is_up(rounds):
    host, child, slow = rooms.gather(3, rounds_wanted=rounds, clock="2")
    rooms.add_computer(host.seat), rooms.make_fair(child.seat, has_no_clock=True)
    rooms.start(host.seat), host.play("1234"), rooms.pass_time(host.seat, 125)
    child.play("5555", "1234")
    assert "Fox cracks the code in 2 rows!" in words(host.open("screen/"))
    pages = [host.open("screen/"), child.open(), slow.open()]
    assert ["The time is up" in page.text for page in pages] == [False, False, True]


@pytest.mark.parametrize("end", ["the time", "the host", "giving up", "a removal"])
def test_no_row_is_called_if_something_else_ends_the_round(end):
    host, fox, wren = rooms.gather(3, clock="2")
    rooms.start(host.seat), host.play("1234"), wren.play("1234"), rooms.pass_time(host.seat, 5)
    {
        "the time": lambda: rooms.pass_time(host.seat, 125),
        "the host": lambda: host.press("end"),
        "giving up": lambda: fox.move("give-up"),
        "a removal": lambda: seating.remove(seat=host.seat, other=fox.seat.pk),
    }[end]()
    screen = words(host.open("screen/"))
    assert ("This was the code." in screen, "cracks" in screen) == (True, False)


@pytest.mark.parametrize("rounds", [1, 3])
@pytest.mark.parametrize(
    ("rows", "steps", "verdict"),
    [
        ([1, 1, 1, 1, 2], [4], "4 share first place!"),
        ([1, 2, 3, 3, 3, 4], [1, 1, 3], "Otter wins!"),
        ([1, 1, 1, 1], [4], "A draw"),
    ],
)
def test_all_who_share_a_place_stand_on_its_step(rounds, rows, steps, verdict):
    host, *_others = members = rooms.gather(len(rows), rounds_wanted=rounds)
    host.room.seats.update(has_no_clock=True), rooms.start(host.seat)
    for member, count in zip(members, rows, strict=True):
        member.play(*["5555"] * (count - 1), "1234")
    for page in ("screen/", "") if rounds == 1 else ("screen/",):
        text = host.open(page).text
        shown = re.findall(r"(?s) data-place=.*?</(?:tr|li)>", text)
        assert [step.count("<bdi") for step in shown] == steps
        assert (verdict in text) == (rounds == 1)


def send(member, which="👏"):
    address = f"{member.room.get_absolute_url()}emoji/"
    return member.post(address, {"emoji": which}, headers={"HX-Request": "true"})


@pytest.mark.parametrize("page", ["board", "screen"])
def test_an_emoji_is_news_once_and_not_for_long(racing, page, monkeypatch):
    host, fox, wren = racing
    fox.play("1234"), host.news(page), wren.news(page)
    assert send(fox).status_code == 204
    news = host.news(page).text
    assert ("👏" in news, "🦊" in news, "rival-" in news) == (True, True, False)
    assert host.news(page).status_code == 204
    monkeypatch.setattr(emoji, "NEWS_FOR_SECONDS", 0)
    assert wren.news(page).status_code == 204


def test_an_emoji_is_refused_with_the_reason(three):
    host, fox, _wren = three
    assert "when you have finished" in send(fox).text
    rooms.start(host.seat)
    assert "when you have finished" in send(fox).text
    host.press("end")
    assert [send(fox, which).status_code for which in ("", "<b>", "👏👏")] == [400] * 3
    assert fox.open().text.count('name="emoji"') == 6
    host.press("settings", **rooms.SETTINGS, has_no_emoji="on")
    assert (send(fox).text, "👏" in fox.open().text) == ("The host has turned emoji off.", False)
    host.press("settings", **rooms.SETTINGS)
    RateLimitCount.objects.update(count=limits.EMOJI.times)
    assert (send(fox).status_code, host.room.latest_emoji) == (429, [])
    assert send(host).status_code == 204
