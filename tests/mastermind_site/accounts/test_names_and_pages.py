import re

import pytest
from django.core.management import CommandError, call_command

from tests.support.games import PASSWORD, Guest, words

REFUSAL = "That is what a guest is called"


@pytest.mark.parametrize("name", ["Guest 1", "guest#12", "GÆST  3", "Ospite-7", "Guest \uff11"])
def test_no_account_is_named_like_a_guest(guest, admin_client, django_user_model, name):
    assert REFUSAL in words(guest.sign_up(name))
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    assert REFUSAL in admin_client.post("/admin/accounts/user/add/", fields).text
    with pytest.raises(CommandError, match=REFUSAL):
        call_command("createsuperuser", username=name, email="", interactive=False)
    assert django_user_model.objects.count() == 1


@pytest.mark.parametrize("name", ["Guest", "Guest of honour 1", "Ann 1"])
def test_other_names_with_that_word_or_a_number_are_free(guest, name):
    guest.sign_up(name)
    assert guest.is_signed_in


def test_an_account_that_has_such_a_name_keeps_it(guest, admin_client, django_user_model):
    user = django_user_model.objects.create_user("Guest 1", password=PASSWORD)
    guest.sign_in("guest 1")
    assert guest.is_signed_in
    url = f"/admin/accounts/user/{user.pk}/change/"
    fields = {"first_name": "Bo", "date_joined_0": "2023-01-01", "date_joined_1": "12:00"}
    assert admin_client.post(url, {**fields, "username": "Guest 1"}).status_code == 302
    assert REFUSAL in admin_client.post(url, {**fields, "username": "Guest 2"}).text


@pytest.mark.urls("tests.support.urls_with_mail")
def test_each_page_of_a_password_reset_is_ours_and_leads_to_sign_in(guest, mailoutbox):
    Guest().sign_up(email="ann@example.com")
    pages = [guest.get("/accounts/password/reset/")]
    pages.append(guest.post("/accounts/password/reset/", {"email": "ann@example.com"}, follow=True))
    link = re.search(r"/accounts/password/reset/key/\S+", mailoutbox[0].body)[0]
    pages.append(guest.get(link, follow=True))
    new = dict.fromkeys(["password1", "password2"], "five pegs in a row")
    pages.append(guest.post(pages[-1].request["PATH_INFO"], new, follow=True))
    pages.append(guest.get(link, follow=True))
    assert [re.search("<h1>(.*?)</h1>", page.text, re.DOTALL)[1] for page in pages] == [
        "Reset your password",
        "Look in your mail",
        "Choose a new password",
        "Your password is changed",
        "This link does not work",
    ]
    assert all('href="/accounts/login/"' in page.text.partition("<main")[2] for page in pages)
