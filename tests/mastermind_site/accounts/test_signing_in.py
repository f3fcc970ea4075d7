import pytest
from django.db import IntegrityError

from tests.support.games import PASSWORD, Guest, everything_stored, win

SAME_NAMES = [
    ("Ann", " aNN "),
    ("Zo\u00eb", "ZOE\u0308"),
    ("Straße", "STRASSE"),
    ("Ann", "\uff21\uff4e\uff4e"),
    ("Ann Lee", "ann   lee"),
    ("Ann", "A\u200dnn"),
    ("Ann", "Ann\ufe0f"),
]


def test_a_name_and_a_password_are_enough(guest):
    assert guest.sign_up(" प्रिया ").url == "/"
    assert "<bdi>प्रिया</bdi>" in guest.get("/accounts/").text


@pytest.mark.parametrize(("name", "twin"), SAME_NAMES)
def test_names_that_differ_only_in_case_form_or_spaces_are_one(
    guest, django_user_model, name, twin
):
    guest.sign_up(name)
    other = Guest()
    assert "That name is taken." in other.sign_up(twin, "another password").text
    other.sign_in(twin)
    assert other.is_signed_in
    with pytest.raises(IntegrityError):
        django_user_model.objects.create_user(twin)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"username": "x" * 31}, "at most 30 characters"),
        ({"username": "\ufdfa" * 5}, "at most 30 characters"),  # each sign stands for 18
        ({"username": "an\x00n"}, "Null characters"),
        ({"username": "\u202eann"}, "control characters"),
        ({"username": "\u3164\u2800"}, "control characters"),
        ({"username": "   "}, "required"),
        ({"password": "x7" * 200}, "8 to 256 characters"),
        ({"password": "long enough\x00"}, "Null characters"),
        ({"password": "password"}, "too common"),
        ({"email": "a" * 300 + "@example.com"}, "at most 254 characters"),
        ({"email": "ann@example.com\nBcc: bob@example.com"}, "valid email"),
    ],
)
def test_a_sign_up_that_will_not_do_is_refused_with_the_reason(guest, fields, reason):
    before = everything_stored()
    assert reason in guest.sign_up(**fields).text
    assert everything_stored() == before


@pytest.mark.parametrize("name", ["ann\x00", "x" * 5000, "", "nobody", "bob@example.com"])
def test_a_sign_in_with_a_name_that_is_nobodys_is_refused(guest, ann, name):
    assert (guest.sign_in(name).status_code, guest.is_signed_in) == (200, False)


@pytest.mark.parametrize(
    "elsewhere",
    ["https://example.com/", "//example.com", "/\\example.com", "javascript:alert(1)", "/\x00\n"],
)
def test_a_next_address_on_another_site_is_ignored(guest, ann, elsewhere):
    assert guest.sign_in(next=elsewhere).url == "/"
    assert guest.post("/accounts/logout/", {"next": elsewhere}).url == "/"
    assert Guest().sign_up("bob", next=elsewhere).url == "/"


def test_a_next_address_on_this_site_is_followed(guest, ann):
    assert guest.sign_in(next="/records/").url == "/records/"


def test_sign_up_can_be_switched_off(guest, settings, django_user_model):
    settings.SIGNUP_OPEN = False
    assert "closed" in guest.sign_up().text.lower()
    assert "/accounts/signup/" not in guest.get("/accounts/login/").text
    assert not django_user_model.objects.exists()


def test_with_no_mail_no_reset_is_offered(guest):
    assert "/password/reset/" not in guest.get("/accounts/login/").text
    assert "This site sends no mail" in guest.get("/accounts/signup/").text
    assert guest.get("/accounts/password/reset/").status_code == 404


def test_changing_the_password_needs_the_old_one_and_signs_other_devices_out(guest, ann):
    other = Guest()
    for browser in (guest, other):
        browser.sign_in()
    change = {"password1": "five pegs in a row", "password2": "five pegs in a row"}
    url = "/accounts/password/change/"
    assert "That is not your password." in guest.post(url, {**change, "oldpassword": "x"}).text
    guest.post(url, {**change, "oldpassword": PASSWORD})
    assert (guest.is_signed_in, other.is_signed_in) == (True, False)
    assert other.sign_in(password="five pegs in a row").url == "/"


def test_signing_out_leaves_nothing_of_the_account_and_a_guest_can_play(guest):
    won = win(guest.token, 2, marks="letters")
    guest.sign_up()
    guest.post("/accounts/logout/")
    assert "No records yet" in guest.get("/records/").text
    assert 'data-marks="colours"' in guest.get("/").text
    assert guest.get(f"/history/{won.pk}/").status_code == 404
    assert guest.post("/new/", {"type": "nano", "level": "easy"}).status_code == 302
    assert guest.game_on_board.player.user is None


def test_a_sign_up_whose_first_answer_was_lost_still_signs_in(guest):
    game, second_click = guest.deal(), Guest()
    guest.sign_up()
    assert second_click.sign_up().url == "/"
    assert second_click.game_on_board == game


@pytest.mark.parametrize("name", ["ann", "ANN", "A\u200dnn"])
def test_the_admin_cannot_add_a_name_that_is_taken(admin_client, ann, name):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    assert (
        "username"
        in admin_client.post("/admin/accounts/user/add/", fields).context["adminform"].form.errors
    )


def test_only_the_right_password_is_told_that_an_account_is_switched_off(guest, ann):
    game = guest.deal()
    ann.is_active = False
    ann.save()
    assert "not correct" in guest.sign_in(password="a wrong one").text
    assert "This account is switched off" in guest.get(guest.sign_in().url).text
    assert (guest.is_signed_in, guest.game_on_board) == (False, game)
