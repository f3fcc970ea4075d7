"""Django's side of `front.py`: it names the queue that a request needs, and words refusals."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games import slow
from mastermind_site.errors import error_response

# Keys of the WSGI environment
QUEUE_WANTED = "mastermind.queue"
REFUSAL = "mastermind.refusal"

# Most of these views are Django's or allauth's, and so cannot call `slow.use` themselves.
# The first path that a request's path starts with decides.
_SLOW_PAGES = {"/admin/": slow.BULK}
_SLOW_FORMS = {
    **_SLOW_PAGES,
    "/accounts/signup/": slow.PASSWORDS,
    "/accounts/login/": slow.PASSWORDS,
    "/accounts/email/": slow.PASSWORDS,
    "/accounts/delete/": slow.BULK,
    "/accounts/password/reset/key/": slow.PASSWORDS,
    "/accounts/password/reset/": slow.BULK,
    "/accounts/password/": slow.PASSWORDS,
}


class Queueing(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if status := request.META.get(REFUSAL):
            return _refusal(request, status)
        paths = _SLOW_PAGES if request.method in ("GET", "HEAD") else _SLOW_FORMS
        try:
            for path, queue in paths.items():
                if request.path.startswith(path):
                    slow.use(queue)
        except slow.NeedsQueue as error:
            return self.process_exception(request, error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, slow.NeedsQueue):
            return None
        request.META[QUEUE_WANTED] = error.queue
        return HttpResponse(status=HTTPStatus.ACCEPTED)  # It is never sent.


def _refusal(request: HttpRequest, status: HTTPStatus) -> HttpResponse:
    if status == HTTPStatus.REQUEST_TIMEOUT:
        text = _("The request could not be read.")
        return HttpResponse(text, content_type="text/plain; charset=utf-8", status=status)
    message = _("Too many people are waiting for this just now. Please try again shortly.")
    response = error_response(request, status, message)
    response["Retry-After"] = 5
    return response
