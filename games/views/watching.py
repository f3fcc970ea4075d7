"""The headers by which `static/games/watching.js` follows other people's boards."""

from django.http import HttpResponse

SEEN_HEADER = "Mastermind-Seen"  # what the page then shows, which it sends back as `seen`
GO_HEADER = "Mastermind-Go"  # the page that should be shown in its place


def as_news(response: HttpResponse, *, seen: str = "") -> HttpResponse:
    response[SEEN_HEADER] = seen
    response["Cache-Control"] = "no-store"
    return response
