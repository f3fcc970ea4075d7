"""The account pages that django-allauth does not bring."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import perform_login
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from games import limits, moves
from games.forms.moves import require_valid
from games.forms.pages import page_with_a_form
from games.middleware.visitors import PlayerRequest
from mastermind_site.accounts import belongings, deleting, download, merging
from mastermind_site.accounts.forms import EmailForm, LeaderboardForm, PasswordForm
from mastermind_site.accounts.models import NAME_TAKEN, User


class AccountRequest(PlayerRequest):
    user: User


class LoginView(allauth.LoginView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = {**super().get_context_data(**kwargs), **_would_bring(self.request)}
        if self.request.method != "POST":
            context["leaves"] = _is_likely_another(self.request)
        return context


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def get_initial(self) -> dict[str, Any]:
        return {**super().get_initial(), "username": self.request.visitor.player.name}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), **_would_bring(self.request)}

    def form_valid(self, form: Any) -> Any:
        limits.SIGN_UPS.spend(limits.client_address(self.request))
        try:
            return super().form_valid(form)
        except IntegrityError:  # Someone else was given the name since it was checked.
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)

    def form_invalid(self, form: Any) -> Any:
        """A double click sends the form twice, and the browser keeps only the second answer."""
        if NAME_TAKEN in form.errors.get("username", []):
            sent = {"username": form.data["username"], "password": form.data.get("password1", "")}
            if user := auth.authenticate(self.request, **sent):
                return perform_login(self.request, user, redirect_url=self.get_success_url())
        return super().form_invalid(form)


@require_safe
@login_required
@never_cache
def account(request: AccountRequest) -> HttpResponse:
    form = LeaderboardForm(initial={"on_leaderboards": request.visitor.player.on_leaderboards})
    return render(request, "account/account.html", {"form": form})


@require_POST
@login_required(redirect_field_name=None)
def choose_listing(request: AccountRequest) -> HttpResponse:
    form = LeaderboardForm(request.POST)
    require_valid(form)
    moves.set_preferences(player=request.visitor.player, preferences=form.cleaned_data)
    messages.success(request, _("Saved."))
    return redirect("account")


@page_with_a_form
@sensitive_post_parameters()
@login_required
@never_cache
def change_email(request: AccountRequest) -> HttpResponse:
    user = request.user
    form = EmailForm(user, request.POST or None, initial={"email": user.email})
    if not form.is_valid():
        return render(request, "account/change_email.html", {"form": form})
    user.email = form.cleaned_data["email"].lower()
    user.save(update_fields=["email"])
    messages.success(request, _("Saved."))
    return redirect("account")


@require_safe
@login_required
@never_cache
def download_data(request: AccountRequest) -> StreamingHttpResponse:
    return download.response(request.visitor.player)


@page_with_a_form
@sensitive_post_parameters()
@login_required
@never_cache
def delete_account(request: AccountRequest) -> HttpResponse:
    form = PasswordForm(request.user, request.POST or None)
    if not form.is_valid():
        return render(request, "account/delete.html", {"form": form})
    deleting.delete_user(request.user)
    auth.logout(request)
    messages.success(request, _("Your account and all its games are deleted."))
    return redirect("games:board")


def _would_bring(request: PlayerRequest) -> dict[str, object]:
    player = request.visitor.player
    brought = belongings.of(player)
    if belongings.has_own_settings(player):
        brought.append(_("the settings"))
    return {"brought": brought, "leaves": merging.LEAVE_FIELD in request.POST}


def _is_likely_another(request: PlayerRequest) -> bool:
    """As when a parent signs in to the admin on the family's tablet. A merge cannot be undone."""
    player = request.visitor.player
    is_for_the_admin = request.GET.get("next", "").startswith(reverse("admin:index"))
    return is_for_the_admin or bool(player.pk and player.devices.count() > 1)
