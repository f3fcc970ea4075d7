from functools import partial
from typing import Any

from allauth.account import forms as allauth
from allauth.core import context
from django import forms
from django.conf import settings
from django.core.validators import MaxLengthValidator
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games import limits
from games.models import Player
from mastermind_site.accounts import merging
from mastermind_site.accounts.models import User
from mastermind_site.accounts.passwords import check_within_limits
from mastermind_site.errors import MailIsDown

LONGEST_EMAIL = 254


def require_password(user: User, password: str) -> str:
    check = partial(user.check_password, password)
    if not check_within_limits(context.request, user.username, check):
        raise forms.ValidationError(_("That is not your password."))
    return password


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("Others see it on the leaderboards.")
        self.fields["email"].validators.append(MaxLengthValidator(LONGEST_EMAIL))
        self.fields["email"].help_text = (
            _("Used only to reset a forgotten password.")
            if settings.MAIL_IS_SET_UP
            else _("This site sends no mail. If you forget your password, ask whoever runs it.")
        )
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")

    def clean_username(self) -> str:
        """At home a guest's name is theirs alone, though they can bring it into an account."""
        name: str = super().clean_username()
        namesakes, guest = Player.objects.called(name), merging.guest_to_carry(context.request)
        is_own = guest is not None and namesakes.contains(guest)
        if not settings.SITE_URL and namesakes.exists() and not is_own:
            raise forms.ValidationError(
                _(
                    "Someone here plays under that name already. Is that you? Then play as them "
                    "on this device before you sign up."
                )
            )
        return name


class ChangePasswordForm(allauth.ChangePasswordForm):  # type: ignore[misc]
    def clean_oldpassword(self) -> str:
        return require_password(self.user, self.cleaned_data["oldpassword"])


class ResetPasswordForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    def save(self, request: HttpRequest, **kwargs: Any) -> Any:
        # allauth also goes by its own copy of the address from sign-up, which may be out of date.
        self.users = list(
            User.objects.filter(email__iexact=self.cleaned_data["email"], is_active=True)
        )
        counted = {
            limits.RESETS: limits.client_address(request),
            limits.RESET_MAILS: self.cleaned_data["email"].lower(),
        }
        with transaction.atomic():
            for limit, who in counted.items():
                limit.spend(who)
        try:
            return super().save(request, **kwargs)
        except MailIsDown:
            for limit, who in counted.items():
                limit.refund(who)
            raise


class PasswordForm(forms.Form):
    """For what someone who finds a phone lying about should not be able to do."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> str:
        return require_password(self.user, self.cleaned_data["password"])


class EmailForm(PasswordForm):
    email = forms.EmailField(label=_("Email (optional)"), max_length=LONGEST_EMAIL, required=False)
    field_order = ["email"]


class LeaderboardForm(forms.Form):
    on_leaderboards = forms.BooleanField(
        label=_("Show me on the leaderboards"),
        help_text=_("Your name and your rows without luck, for everyone to see."),
        required=False,
    )
