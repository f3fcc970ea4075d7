from playwright.sync_api import expect

from tests.support.games import PASSWORD


def fill_in(table, name, button):
    table.page.get_by_label("Username").fill(name)
    for field in table.page.get_by_label("Password").all():
        field.fill(PASSWORD)
    table.press(button)


def follow(table, name):
    table.tap(table.page.get_by_role("link", name=name).first)


def test_a_game_follows_its_player_from_phone_to_laptop_until_the_account_is_deleted(phone, desk):
    phone.deal(rows=["1122"]).type("34")
    phone.expect_saved("34..")
    phone.tap(phone.page.locator("#who summary"))
    follow(phone, "Sign in")
    follow(phone, "Sign up")
    phone.page.wait_for_url("**/signup/")
    fill_in(phone, "Zoë", "Sign up")
    phone.expect_row(2, "green yellow empty empty")

    desk.page.goto("/accounts/login/")
    fill_in(desk, " zoë", "Sign in")
    desk.expect_row(2, "green yellow empty empty")
    desk.tap(desk.page.locator("#who summary"))
    follow(desk, "Account")
    with desk.page.expect_download() as download:
        follow(desk, "Download it as a file (JSON)")
    assert '"pegs": "1122"' in download.value.path().read_text(encoding="utf-8")
    desk.press("Sign out")
    desk.expect_row(1, "empty empty empty empty")

    phone.page.goto("/accounts/delete/")
    phone.page.get_by_label("Your password").fill(PASSWORD)
    phone.agree()
    expect(phone.status).to_contain_text("Your account and all its games are deleted.")
    phone.expect_row(1, "empty empty empty empty")


def test_on_a_small_phone_an_error_in_the_sign_up_form_is_in_view(phone):
    phone.deal(rows=["1122"]).page.goto("/accounts/signup/")
    for name, text in (("username", "ann"), ("password1", "four pegs"), ("password2", "five pegs")):
        phone.page.locator(f"[name={name}]").fill(text)
    phone.press("Sign up")
    error = phone.page.locator(".errors")
    expect(error).to_be_in_viewport(ratio=1)
    box = error.bounding_box()
    assert box["y"] + box["height"] < phone.page.locator(".places").bounding_box()["y"]
