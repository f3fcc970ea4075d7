import gettext
import re
from datetime import UTC, datetime

import polib
import pytest
from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation.trans_real import DjangoTranslation

from mastermind_site.templatetags import remembered
from tests.support import pages
from tests.support.games import PASSWORD, Guest, status_of, words
from tests.support.translations import LANGUAGES, po_file

PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|</?\w+>|%")


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_translation_is_compiled_and_keeps_its_placeholders(language):
    with po_file(language).with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for entry in polib.pofile(po_file(language)):
        if entry.msgid_plural:
            found = [compiled.ngettext(entry.msgid, entry.msgid_plural, count) for count in (1, 2)]
            english, wanted = [entry.msgid, entry.msgid_plural], list(entry.msgstr_plural.values())
        else:
            key = f"{entry.msgctxt}\x04{entry.msgid}" if entry.msgctxt else entry.msgid
            found, english, wanted = [compiled.gettext(key)], [entry.msgid], [entry.msgstr]
        assert found == wanted
        for source, text in zip(english, found, strict=True):
            assert sorted(PLACEHOLDER.findall(text)) == sorted(PLACEHOLDER.findall(source)), text


@pytest.fixture
def untranslated(monkeypatch):
    """The strings, a library's too, that were asked for and that no catalogue holds."""
    missed = set()
    remembered._render.cache_clear()

    def watch(name):
        look_up = getattr(DjangoTranslation, name)

        def watched(self, message, *plural):
            key = (message, 0) if plural else message
            if self.language() != "en" and key not in self._catalog:
                missed.add(message)
            return look_up(self, message, *plural)

        monkeypatch.setattr(DjangoTranslation, name, watched)

    watch("gettext")
    watch("ngettext")
    return missed


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_is_translated_whole(db, ann, language, untranslated):
    browser = Guest(headers={"Accept-Language": language})
    for page in [*pages.fill(browser.token), *pages.FOR_EVERYONE, *pages.FOR_GUESTS]:
        assert f'<html lang="{language}"' in browser.get(page, follow=True).text
    for password in ("", "short", "password", "12345678901", "ann"):
        browser.sign_up("ann", password, email="not one")
        browser.sign_in("ann", password)
    browser.sign_in()
    for page in pages.FOR_USERS:
        browser.get(page)
        browser.post(page, {"oldpassword": "x", "password1": "a", "password2": "b"}, follow=True)
    assert untranslated == set()


@pytest.mark.urls("tests.support.urls_with_mail")
@pytest.mark.parametrize("language", LANGUAGES)
def test_resetting_a_password_is_translated_whole(db, language, untranslated, mailoutbox):
    Guest().sign_up(email="ann@example.com")
    browser = Guest(headers={"Accept-Language": language})
    browser.post("/accounts/password/reset/", {"email": "ann@example.com"}, follow=True)
    link = re.search(r"/accounts/password/reset/key/\S+", mailoutbox[0].body)[0]
    form = browser.get(link).url
    for password in ("short", "five pegs in a row"):
        browser.post(form, {"password1": password, "password2": password}, follow=True)
    assert browser.get(link, follow=True).context["token_fail"]
    assert untranslated == set()


def test_the_language_follows_the_browser_until_one_is_chosen(db):
    guest = Guest(headers={"Accept-Language": "it-IT,it;q=0.9,en;q=0.5"})
    guest.deal()
    page = guest.get("/").text
    assert ("Introduci il codice" in page, "Soluzione" in page) == (True, True)
    assert status_of(guest.confirm("1243")) == "Riga 1: 2 neri, 2 bianchi"
    assert status_of(guest.confirm("1356", row=2)) == "Riga 2: 1 nero, 1 bianco"

    choices = {"marks": "colours", "hints_side": "left", "dragging": "moves", "theme": "dark"}
    guest.post("/settings/", {**choices, "language": "da", "pin_order": "sorted"})
    text = words(guest.get("/help/"))
    assert ("spor" in text, "skjold" in text) == (True, True)
    assert guest.get("/missing/")["Content-Language"] == "da"


def test_an_accounts_language_follows_it_to_another_browser(guest):
    guest.deal(language="it")
    guest.sign_up()
    elsewhere = Guest()
    elsewhere.sign_in()
    assert "Introduci il codice" in elsewhere.get("/").text


def test_a_language_that_the_site_does_not_have_gives_english(db):
    assert "Confirm row" in Guest(headers={"Accept-Language": "de"}).get("/").text


@pytest.mark.parametrize("language", LANGUAGES)
def test_months_and_weekdays_have_no_capitals(language):
    days = [datetime(2024, month, month, tzinfo=UTC) for month in range(1, 13)]
    with translation.override(language):
        dates = " ".join(date_format(day, "l j F") for day in days)
    assert dates == dates.lower()


@pytest.mark.urls("tests.support.urls_with_mail")
def test_danish_has_one_word_for_a_password(db, mailoutbox):
    browser = Guest(headers={"Accept-Language": "da"})
    seen = [browser.get(page) for page in (*pages.FOR_GUESTS, "/accounts/password/reset/")]
    browser.sign_up(email="ann@example.com")
    new = {"oldpassword": PASSWORD, "password1": "five in a row", "password2": "five in a row"}
    seen += [
        *map(browser.get, pages.FOR_USERS),
        browser.post("/accounts/password/change/", new, follow=True),
        browser.post("/accounts/password/reset/", {"email": "ann@example.com"}, follow=True),
    ]
    text = " ".join([*map(words, seen), mailoutbox[0].subject]).lower()
    assert ("adgangskode" in text, "password" in text) == (True, False)
