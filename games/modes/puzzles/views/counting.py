"""Making a puzzle and opening it are two requests, which count as one against the coach's limit."""

from django.http import HttpResponse
from django.shortcuts import redirect

from games.middleware.visitors import PlayerRequest
from games.views.access import count_coach_request

COUNTED_COOKIE = "mastermind_counted"
SECONDS_TO_OPEN = 30


def redirect_as_counted(request: PlayerRequest, address: str) -> HttpResponse:
    response = redirect(address)
    response.set_signed_cookie(
        COUNTED_COOKIE,
        address,
        max_age=SECONDS_TO_OPEN,
        path=address,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


def count_unless_just_made(request: PlayerRequest) -> None:
    if request.get_signed_cookie(COUNTED_COOKIE, None, max_age=SECONDS_TO_OPEN) != request.path:
        count_coach_request(request)
