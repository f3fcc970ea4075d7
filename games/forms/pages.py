"""For a view that shows a form, and takes it at the same address."""

from http import HTTPStatus

from django import forms
from django.http import HttpRequest, QueryDict
from django.views.decorators.http import require_http_methods

page_with_a_form = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    """Unlike `request.POST or None`, it binds a form that was sent with no fields."""
    return request.POST if request.method == "POST" else None


def http_status(form: forms.BaseForm) -> HTTPStatus:
    return HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
