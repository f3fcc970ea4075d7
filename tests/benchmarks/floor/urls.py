"""The floor: a bare view that reads the session, updates one row and renders a tiny template."""

from django.db.models import F
from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.template import engines
from django.urls import path
from django.utils import timezone

from games.models import RateLimitCount
from mastermind_site.urls import *  # noqa: F403
from mastermind_site.urls import urlpatterns as site

TEMPLATE = engines["django"].from_string("<p>{{ key }}</p>")


def floor(request):
    key = request.session["key"]
    RateLimitCount.objects.filter(key=key).update(count=F("count") + 1)
    return HttpResponse(TEMPLATE.render({"key": key}))


def start(request):
    key = request.session["key"] = get_token(request)
    RateLimitCount.objects.create(key=key, ends_at=timezone.now())
    return HttpResponse()


urlpatterns = [path("floor/", floor), path("floor/start/", start), *site]
