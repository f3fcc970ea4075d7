"""What is remembered of a form that was sent, and when it is forgotten."""

from django.db import connection

from games.models import Game, SentForm
from tests.support.forms import post_forms
from tests.support.site import Site
from tests.support.wire import Wire


def test_the_admins_forms_are_sent_once_too(admin_client):
    page = "/admin/auth/group/add/"
    fields = post_forms(admin_client.get(page).text, page)[-1].fields | {"name": "Helpers"}
    assert [admin_client.post(page, fields).status_code for _ in range(2)] == [302, 302]


def test_a_form_that_was_refused_or_is_shown_again_is_handled_again(guest):
    def send(**choices):
        (form,) = post_forms(guest.get("/new/").text, "/new/")
        return guest.post("/new/", form.fields | choices).status_code

    assert (send(type="giga"), SentForm.objects.count()) == (400, 0)
    assert (send(), send(), Game.objects.count()) == (302, 302, 3)
    assert guest.token not in str(list(SentForm.objects.values()))


def test_a_form_is_handled_if_its_other_copy_gets_in_first_and_lets_go_at_once(guest):
    """A copy lets go when it is refused."""
    clashes = []

    def let_the_other_copy_in(execute, sql, *details):
        if sql.startswith('INSERT INTO "games_sentform"') and not clashes:
            clashes.append(sql)
            execute(sql, *details)  # The clash rolls this row back again.
        return execute(sql, *details)

    (form,) = post_forms(guest.get("/new/").text, "/new/")
    with connection.execute_wrapper(let_the_other_copy_in):
        answer = guest.post("/new/", form.fields)
    assert (len(clashes), answer.status_code, SentForm.objects.count()) == (1, 302, 1)


def test_a_form_that_a_crash_left_unanswered_is_handled_when_it_is_sent_again(cluster):
    with Site(database_url=cluster.new_database() if cluster else "") as site:
        wire = Wire(site)
        (form,) = post_forms(wire.get("/new/").text, "/new/")
        wire.post("/new/", htmx=False, **form.fields)
        site.kill(workers_too=True)
        # As if it had died before its answer. A copy that waited for that one would wait for ever.
        site.query("UPDATE games_sentform SET location = '', sent_at = '2999-01-01 00:00:00'")
        site.start()
        assert wire.post("/new/", htmx=False, **form.fields).status == 302
