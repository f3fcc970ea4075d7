"""A form that is sent twice does its job once: the second copy gets the first one's redirect.

A browser keeps only the answer to the last press, so that answer has to bring the cookies too.
So each showing of a form has a random value, which nobody else can know. The board's moves need
none of this: each names the result that it wants.
"""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus

from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games import slow
from games.middleware.visitors import COOKIE
from games.models import SentForm

FIELD = "showing"  # from `{% form_identity %}`
REMEMBERED_FOR = timedelta(seconds=20)
LOOK_EVERY_SECONDS = 0.05


def new_showing() -> str:
    return secrets.token_urlsafe(16)


def answer_forms_once(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or "HX-Request" in request.headers or FIELD not in request.POST:
            return get_response(request)
        key = _key_of(request)
        while first := _claim(key):
            if first.location:
                return _answer_again(first)
            slow.wait_for_turn(slow.SECOND_COPIES)
            time.sleep(LOOK_EVERY_SECONDS)
        response = get_response(request)
        _remember(key, response)
        return response

    return middleware


def _key_of(request: HttpRequest) -> str:
    """Keyed, because the form may hold a password. Signing in changes the token between copies."""
    fields = [field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken"]
    return salted_hmac(
        __name__, repr((request.get_full_path(), fields)), algorithm="sha256"
    ).hexdigest()


def _claim(key: str) -> SentForm | None:
    """The earlier copy of this form. If there is none, this one is now the first."""
    while True:  # A copy that gets in first may be gone again before it can be read.
        now = timezone.now()
        oldest = now - REMEMBERED_FOR
        if first := SentForm.objects.filter(key=key, sent_at__gte=oldest).first():
            return first
        with suppress(IntegrityError), transaction.atomic():
            SentForm.objects.filter(sent_at__lt=oldest).delete()
            SentForm.objects.create(key=key, sent_at=now)
            return None


def _remember(key: str, response: HttpResponse) -> None:
    """Any answer but a redirect means that the job was not done, and may be tried again."""
    sent = SentForm.objects.filter(key=key)
    if response.status_code != HTTPStatus.FOUND:
        sent.delete()
        return
    # A guest's token is never stored, and the browser has it already.
    cookies = [
        cookie.OutputString() for cookie in response.cookies.values() if cookie.key != COOKIE
    ]
    sent.update(sent_at=timezone.now(), location=response["Location"], cookies="\n".join(cookies))


def _answer_again(first: SentForm) -> HttpResponse:
    response = HttpResponseRedirect(first.location)
    for cookie in first.cookies.splitlines():
        response.cookies.load(cookie)
    return response


def forget_unanswered() -> None:
    """As a process starts, since it may replace one that died with forms in its hands."""
    SentForm.objects.filter(location="").delete()
