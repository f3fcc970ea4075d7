"""Where django-allauth asks this site how it wants things done."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from games.middleware.visitors import PlayerRequest
from games.models import Game
from mastermind_site.accounts import merging, names
from mastermind_site.accounts.models import NAME_TAKEN, User
from mastermind_site.errors import MailIsDown


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.SIGNUP_OPEN

    def clean_username(self, username: str, shallow: bool = False) -> str:
        names.validate(username)
        if not shallow and User.objects.filter(name_key=names.key(username)).exists():
            raise ValidationError(NAME_TAKEN)
        return names.tidy(username)

    def is_safe_url(self, url: str) -> bool:
        host = self.request.get_host()
        return url.isprintable() and url_has_allowed_host_and_scheme(url, allowed_hosts=host)

    def post_login(self, request: PlayerRequest, user: User, **options: Any) -> HttpResponse:
        told = options["signal_kwargs"] or {}  # A player link's page asks in its own way.
        guest = told["guest"] if "guest" in told else merging.guest_to_carry(request)
        set_aside = merging.carry_into_account(request, guest, user)
        response: HttpResponse = super().post_login(request, user, **options)
        if set_aside:
            messages.info(request, _about_the_game_set_aside(set_aside))
        return response

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            raise MailIsDown(error) from error


def _about_the_game_set_aside(game: Game) -> str:
    if Game.objects.on_leaderboards().filter(pk=game.pk).exists():
        return _("Your other game counts as lost on the leaderboards until you finish it.")
    return _("Your other game waits until you finish this one.")
