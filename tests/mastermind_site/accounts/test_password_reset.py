"""Through a real server, and a real SMTP server on loopback."""

import re
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from tests.support.games import PASSWORD
from tests.support.server import free_port
from tests.support.site import Site
from tests.support.wire import Wire

NEW = "five pegs in a row"


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture(scope="module")
def port():
    return free_port()


@pytest.fixture(scope="module")
def site(port):
    with Site(EMAIL_URL=f"smtp://127.0.0.1:{port}") as site:
        yield site


@pytest.fixture
def inbox(port):
    inbox = Inbox()
    smtp = Controller(inbox, hostname="127.0.0.1", port=port, server_hostname="localhost")
    smtp.start()
    yield inbox
    smtp.stop()


def ask(site, email):
    return Wire(site).submit("/accounts/password/reset/", email=email)


def test_a_forgotten_password_is_reset_by_a_link_that_works_once(site, inbox):
    Wire(site).sign_up("ann", email="Ann@example.com")
    player = Wire(site)
    assert "Forgot your password?" in player.get("/accounts/login/").text
    assert ask(site, "nobody@example.com").text == ask(site, "ann@example.com").text
    (mail,) = inbox
    assert mail["To"] == "ann@example.com"

    link = re.search(rf"{site.url}(\S+)", mail.get_content())[1]
    action = re.search(r'method="post" action="(.+?)"', player.follow(player.get(link)).text)[1]
    player.post(action, htmx=False, password1=NEW, password2=NEW)
    assert "not correct" in player.sign_in(password=PASSWORD).text
    assert "signed in as ann" in player.sign_in(password=NEW).text
    assert "This link does not work" in Wire(site).get(link).text
    assert link not in site.output


def test_after_a_change_of_email_the_old_address_gets_no_link(site, inbox):
    bob = Wire(site).sign_up("bob", email="old@example.com")
    bob.submit("/accounts/email/", email="new@example.com", password=PASSWORD)
    ask(site, "old@example.com")
    ask(site, "new@example.com")
    assert [mail["To"] for mail in inbox] == ["new@example.com"]


def test_one_address_is_not_flooded(site, inbox):
    Wire(site).sign_up("cy", email="cy@example.com")
    assert [ask(site, "cy@example.com").status for _ in range(6)] == [200] * 5 + [429]
    assert len(inbox) == 5


def test_a_mail_server_that_is_down_gives_a_clear_503(site):
    Wire(site).sign_up("di", email="di@example.com")
    answer = ask(site, "di@example.com")
    assert (answer.status, "Mail cannot be sent just now" in answer.text) == (503, True)


def test_resets_that_were_never_sent_use_up_no_limit(site, request):
    Wire(site).sign_up("eve", email="eve@example.com")
    assert {ask(site, "eve@example.com").status for _ in range(6)} == {503}
    inbox = request.getfixturevalue("inbox")
    assert (ask(site, "eve@example.com").status, len(inbox)) == (200, 1)
