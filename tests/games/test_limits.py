from datetime import timedelta
from importlib import import_module

import pytest
from django.db import connection
from django.utils import timezone

from games import limits
from games.models import Player, RateLimitCount
from tests.support.games import PASSWORD, Guest, everything_stored, token_hash
from tests.support.server import ROOT
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db

OF_MODES = [
    f"games.modes.{file.parent.name}.limits" for file in ROOT.glob("games/modes/*/limits.py")
]
ALL = [
    limit
    for module in (limits, *map(import_module, sorted(OF_MODES)))
    for limit in vars(module).values()
    if isinstance(limit, limits.Limit)
]
A_GAME = {"type": "mini", "level": "easy"}


def use_up(limit, who="127.0.0.1"):
    for _ in range(limit.times):
        limit.spend(who)


def is_refusal(response, limit):
    assert response.status_code == 429
    assert f"Come back in {limit.minutes} minutes." in response.text
    return 0 < int(response["Retry-After"]) <= limit.minutes * 60


def test_past_the_limit_no_game_is_started_but_the_current_one_goes_on(guest):
    guest.deal()
    newcomer = Guest()
    use_up(limits.NEW_GAMES)
    assert guest.confirm("1234").status_code == 200
    before = everything_stored()
    first_game = Player(token_hash=token_hash(newcomer.token)).first_game()
    assert is_refusal(guest.move("next"), limits.NEW_GAMES)
    assert is_refusal(guest.post("/new/", A_GAME), limits.NEW_GAMES)
    assert is_refusal(newcomer.move("give-up", game_id=first_game.pk), limits.NEW_GAMES)
    assert everything_stored() == before
    assert Guest(REMOTE_ADDR="203.0.113.1").post("/new/", A_GAME).status_code == 302


def test_sign_ups_are_limited(guest):
    use_up(limits.SIGN_UPS)
    assert is_refusal(guest.sign_up(), limits.SIGN_UPS)


def test_wrong_passwords_lock_a_name_out_at_that_address_for_a_while(guest, ann):
    for number in range(limits.WRONG_PASSWORDS_HERE.times):
        forged = {"X-Forwarded-For": f"203.0.113.{number}"}
        assert guest.sign_in(["ann", "ANN"][number % 2], "wrong", forged).status_code == 200
    assert is_refusal(guest.sign_in(), limits.WRONG_PASSWORDS_HERE)
    assert Guest(REMOTE_ADDR="203.0.113.1").sign_in().status_code == 302
    RateLimitCount.objects.update(ends_at=timezone.now() - timedelta(seconds=1))
    assert guest.sign_in().status_code == 302


@pytest.mark.parametrize(
    ("limit", "who"),
    [(limits.WRONG_PASSWORDS, "127.0.0.1"), (limits.WRONG_PASSWORDS_ANYWHERE, "ann")],
)
def test_every_check_of_a_password_is_limited(guest, ann, limit, who):
    guest.sign_in()
    use_up(limit, who)
    assert is_refusal(Guest().sign_in(), limit)
    assert is_refusal(guest.post("/accounts/delete/", {"password": PASSWORD}), limit)
    assert is_refusal(guest.post("/accounts/password/change/", {"oldpassword": "x"}), limit)


def test_right_passwords_do_not_count(ann):
    tries = limits.WRONG_PASSWORDS_HERE.times + 1
    assert {Guest().sign_in().status_code for _ in range(tries)} == {302}


def test_a_classroom_behind_one_address_meets_no_limit():
    statuses = set()
    for number in range(30):
        pupil, name = Guest(), f"pupil {number}"
        answers = [pupil.sign_up(name), pupil.post("/accounts/logout/")]
        answers += [*(pupil.sign_in(name, "oops") for _ in range(3)), pupil.sign_in(name)]
        answers += [pupil.post("/new/", A_GAME) for _ in range(5)]
        statuses |= {answer.status_code for answer in answers}
    assert statuses == {200, 302}


def test_a_period_that_was_partly_used_ends_too():
    limit = limits.Limit("tries", times=5, minutes=1)
    limit.spend("ann")
    RateLimitCount.objects.update(ends_at=timezone.now())
    for _try in range(5):
        limit.spend("ann")
    with pytest.raises(limits.LimitReached):
        limit.spend("ann")


def test_tries_at_once_all_count(transactional_db):
    limit = limits.Limit("test", times=5, minutes=1)

    def passes(_):
        try:
            return limit.spend("ann") is None
        except limits.LimitReached:
            return False
        finally:
            connection.close()

    assert sum(at_once(passes)) == 5


@pytest.mark.parametrize(
    ("proxies", "header", "address"),
    [
        (0, "203.0.113.1", "127.0.0.1"),
        (1, "198.51.100.9, 203.0.113.1", "203.0.113.1"),
        (2, "198.51.100.9, 203.0.113.1, 10.0.0.1", "203.0.113.1"),
        (2, "203.0.113.1", "127.0.0.1"),
        (1, "nonsense", "127.0.0.1"),
        (1, "2001:db8::1:2:3:4", "2001:db8::/64"),
        (1, "::ffff:203.0.113.1", "203.0.113.1"),
    ],
)
def test_the_client_is_the_one_our_own_proxies_saw(rf, settings, proxies, header, address):
    settings.PROXY_COUNT = proxies
    assert limits.client_address(rf.get("/", headers={"X-Forwarded-For": header})) == address


@pytest.mark.parametrize("limit", ALL, ids=lambda limit: limit.name)
def test_the_manual_states_each_limit(limit):
    period = "1 minute" if limit.minutes == 1 else f"{limit.minutes} minutes"
    row = f"| {limit.name.capitalize()} | {limit.times} in {period} |"
    assert row in (ROOT / "docs" / "running.md").read_text(encoding="utf-8")
