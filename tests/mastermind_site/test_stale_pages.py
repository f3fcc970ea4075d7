"""A page that was left open still works, and says what is so."""

import pytest
from django.db import transaction

from games.models import Game, Player
from games.rules import Rules
from tests.support import pages
from tests.support.forms import post_forms
from tests.support.games import PASSWORD, Guest, deal, status_of, token_hash, words
from tests.support.others import start_daily

PREFERENCES = {
    "marks": "numbers",
    "hints_side": "left",
    "dragging": "moves",
    "theme": "dark",
    "language": "browser",
    "pin_order": "sorted",
}
FROM_HERE = {"Origin": "http://testserver"}


def test_every_form_on_every_page_works_after_a_sign_in_in_another_tab(ann):
    browser = Guest(enforce_csrf_checks=True)
    addresses = [*pages.fill(browser.token), *pages.FOR_EVERYONE, *pages.FOR_GUESTS]
    forms = [form for page in addresses for form in post_forms(browser.get(page).text, page)]
    guest_id = Player.objects.get(token_hash=token_hash(browser.token)).pk
    (sign_in,) = (form for form in forms if form.action == "/accounts/login/")
    del sign_in.fields["leave_games"]
    browser.post(sign_in.action, {**sign_in.fields, "login": "ann", "password": PASSWORD})
    assert browser.is_signed_in
    assert len(forms) > 15
    typed = {
        "name": "Zoë",
        "number": 1,
        "row": 1,
        "friend": Game.objects.filter(friend="W" * 20).get().pk,
    }

    def send(action, fields):
        name = {"name": "M" * 20} if action.endswith("/remove/") else {}
        with transaction.atomic():  # Undone, because one form removes what another is about.
            asked = browser.post(action, fields | typed | name, headers=FROM_HERE)
            assert "Send it again?" in words(asked)
            again = post_forms(asked.text, action)[-1]
            answer = browser.post(*again, headers=FROM_HERE)
            transaction.set_rollback(True)
        return answer

    answers = {form.action: send(*form) for form in forms}
    refused = {action: page for action, page in answers.items() if page.status_code >= 400}
    # The guest whom that one button would switch to has gone into the account.
    assert list(refused) == [f"/players/{guest_id}/switch/"]
    assert "That player is not on this device." in words(*refused.values())


@pytest.mark.parametrize("headers", [{}, {"Origin": "http://example.com"}, {"Origin": "null"}])
def test_a_form_from_anywhere_else_is_not_offered_again(db, headers):
    browser = Guest(enforce_csrf_checks=True)
    browser.get("/new/")
    answer = browser.post("/new/", {"csrfmiddlewaretoken": "x" * 64}, headers=headers)
    assert (answer.status_code, "Send it again?" in answer.text) == (403, False)


def test_signing_in_changes_the_token(guest, ann):
    guest.get("/accounts/login/")
    before = guest.cookies["csrftoken"].value
    guest.sign_in()
    assert guest.cookies["csrftoken"].value != before


def test_every_form_that_makes_something_says_which_showing_it_is(guest):
    addresses = [*pages.fill(guest.token), *pages.FOR_EVERYONE, *pages.FOR_GUESTS]
    forms = [form for page in addresses for form in post_forms(guest.get(page).text, page)]
    without = {form.action.split("/")[-2] for form in forms if "showing" not in form.fields}
    assert without == {"place", "paste", "blunders"}  # These can be sent twice as they are.


@pytest.fixture
def signed_out(guest, ann):
    guest.force_login(ann)
    guest.game = deal(ann)
    ann.set_password("another one altogether")
    ann.save()
    return guest


def test_a_move_after_the_password_changed_elsewhere_says_so(signed_out):
    answer = signed_out.place("1...")
    assert (answer.status_code, answer.text) == (404, "You were signed out.")
    page = signed_out.place("1...", htmx=False).text.partition("<main")[2]
    assert "You were signed out." in page
    assert 'href="/accounts/login/"' in page


def test_so_does_any_other_page(signed_out):
    assert "You were signed out." in words(signed_out.get("/records/"))


def test_so_does_the_board_once(signed_out):
    signed_out.head("/", headers={"HX-Request": "true"})
    assert status_of(signed_out.get("/")) == "You were signed out. Sign in"
    assert "Fill row 1" in status_of(signed_out.get("/"))


def test_another_sites_session_cookie_signs_nobody_out(guest, ann):
    guest.sign_in()
    guest.cookies["sessionid"] = "of another site on this computer"
    assert guest.is_signed_in


def test_settings_and_help_lead_back_to_the_daily_game(guest):
    board = start_daily(guest).get_absolute_url()
    assert guest.get(board).text.count(f'href="/settings/?back={board}"') == 2  # in the menu too
    (form,) = post_forms(guest.get("/settings/", {"back": board}).text, "/settings/")
    assert guest.post(*form).url == board
    help_page = guest.get("/help/", headers={"Referer": f"http://testserver{board}"})
    assert f'href="{board}">Back to my board' in help_page.text


@pytest.mark.parametrize("back", ["https://example.com/", "//example.com/", "/admin/", "\n"])
def test_settings_lead_back_to_nothing_but_a_board(guest, back):
    assert guest.post("/settings/", {**PREFERENCES, "back": back}).url == "/"


def test_open_holes_are_still_open_to_the_coach(guest):
    guest.deal("6414", Rules(4, 6, empty=True))
    guest.confirm("--11")
    guest.place("64..", row=2)
    assert "could all be right" in status_of(guest.move("check-row"))
