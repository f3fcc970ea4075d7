"""A room's main paths, in each engine."""

from games.modes.rooms import claims
from tests.support import games, rooms
from tests.support.team_scenes import propose


def test_a_team_proposal_is_backed_by_a_double_tap_and_played(phone):
    host, other = rooms.open_room(phone.token, None, way="team")
    rooms.start(host, "1234")
    propose(other, "1122")
    phone.open(rooms.game_of(host).get_absolute_url())
    phone.wait_for("() => Boolean(document.querySelector('.proposal'))")
    phone.double_tap(phone.centre(".proposal"))
    phone.wait_for("""() => document.querySelector(".proposal[aria-pressed=true]")?.value""")
    phone.press("#confirm")
    phone.expect_text("Fox chooses row 2")
    assert games.guesses(rooms.game_of(other)) == ["1122"]


def test_a_round_in_a_room(phone):
    otter, fox = rooms.open_room(phone.token, None, rounds_wanted=1)
    phone.open(rooms.room_of(otter).get_absolute_url()).press("#start")
    phone.expect_text("Fox", ".strip")
    phone.wait_for("() => !document.getElementById('countdown')")
    secret = rooms.room_of(otter).round.secret
    rooms.play(fox, "2222" if secret == "1111" else "1111", secret)
    phone.expect_text("Fox solved it in 2 rows.")
    phone.expect_text("1:", "[role=timer]")
    phone.type(f"{secret}\n")
    phone.expect_text("Otter wins!", "h1")
    phone.expect_text("10 points", "table")


def test_a_double_tap_sends_one_emoji_and_the_big_screen_draws_its_lanes(phone):
    otter, fox = rooms.open_room(phone.token, None)
    rooms.start(otter), rooms.play(otter, "1234"), rooms.play(fox, "1256")
    address = rooms.room_of(otter).get_absolute_url()
    spot = phone.open(address).centre("#send-emoji-1")
    phone.double_tap(spot)
    phone.expect_text("👏", "#emoji-sky")
    assert len(rooms.room_of(otter).latest_emoji) == 1
    phone.open(f"{address}screen/").expect_text("Otter cracks the code", "#call")
    track, face = (phone.box(f"#rival-{fox.pk} {part}") for part in (".lane-track", ".face"))
    assert 0.45 < (face["right"] - track["left"]) / track["width"] < 0.7


def test_a_double_tap_on_thats_me_asks_once_and_waits_for_the_host(phone):
    otter, fox = rooms.open_room(None, None)
    rooms.pass_time(otter, 60)
    room = rooms.room_of(otter)
    spot = phone.open(room.get_absolute_url()).centre(".room-free button")
    phone.double_tap(spot)
    phone.expect_text("Waiting for the host")
    claim = room.claims.get(seat=fox)
    phone.expect_text(str(claim.number), ".room-key")
    rooms.arrive(otter), claims.grant(seat=otter, claim_id=claim.pk)
    phone.expect_text("Waiting for Otter to start.")
