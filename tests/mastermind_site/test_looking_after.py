"""What the site tells whoever runs it, and how players reach them."""

import pytest

from mastermind_site import __version__
from mastermind_site.storage import backups
from tests.support.games import words


def test_at_home_the_admins_door_names_the_command_until_there_is_an_admin(guest, settings, ann):
    def names_it():
        return "createsuperuser" in guest.get("/admin/", follow=True).text

    assert names_it()
    settings.SITE_URL = "http://games.example.com"
    assert not names_it()
    settings.SITE_URL, ann.is_staff = "", True
    ann.save()
    assert not names_it()


def test_the_front_page_has_the_version_and_the_last_backup(admin_client, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    assert f"Version {__version__} Last backup None" in words(admin_client.get("/admin/"))
    backups.note_one_made()
    page = admin_client.get("/admin/")
    assert "Last backup None" not in words(page)
    assert str(backups.daily_folder() or "Version") in page.text


@pytest.mark.parametrize(
    ("contact", "href"), [("a@example.com", "mailto:a@example.com"), ("https://example.com/a",) * 2]
)
def test_the_contact_is_where_someone_who_is_stuck_looks(guest, settings, contact, href):
    settings.CONTACT = contact
    pages = [guest.get(page) for page in ("/privacy/", "/accounts/login/", "/link/")]
    settings.ROOT_URLCONF = "tests.support.urls_with_mail"
    for page in [*pages, guest.get("/accounts/password/reset/")]:
        assert f'href="{href}"' in page.text
