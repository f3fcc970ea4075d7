"""What can be done from a player's page in the admin."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.board import wording
from games.forms.moves import require_valid
from games.forms.pages import http_status, page_with_a_form, posted
from games.models import Player
from games.moves import devices
from games.rules import Refusal
from mastermind_site.accounts import belongings, deleting, merging
from mastermind_site.players import link_views
from mastermind_site.players.forms import DeleteForm, MergeForm, RenameForm
from records import strikes


class UndoForm(forms.Form):
    struck_at = forms.DateTimeField()


def _for_a_superuser(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Each of these can give a player away, or lose them."""

    @wraps(view)
    def checked(request: HttpRequest, **route: Any) -> HttpResponse:
        if not request.user.is_superuser:
            raise PermissionDenied
        try:
            return view(request, *(get_object_or_404(Player, pk=pk) for pk in route.values()))
        except Player.DoesNotExist as error:  # Deleted meanwhile.
            raise Http404 from error

    return checked


@require_POST
@_for_a_superuser
def sheet(request: HttpRequest) -> HttpResponse:
    return link_views.sheet_page(request)


@require_POST
@_for_a_superuser
def link(request: HttpRequest, player: Player) -> HttpResponse:
    _log(request, player, _("Made a player link."))
    return link_views.link_page(request, player)


@page_with_a_form
@_for_a_superuser
def rename(request: HttpRequest, player: Player) -> HttpResponse:
    if player.user_id:
        return redirect("admin:accounts_user_change", player.user_id)
    form = RenameForm(posted(request), initial={"name": player.name})
    if form.is_valid():
        with _refusal_shown_on(form):
            renamed = devices.rename(player=player, name=form.cleaned_data["name"])
            return _done(request, renamed, _("Renamed."))
    return _question(request, player, form, title=_("Rename"), agree=_("Save"))


@page_with_a_form
@_for_a_superuser
def merge(request: HttpRequest, player: Player) -> HttpResponse:
    """It asks for the other player, and then shows both before it merges them."""
    form = MergeForm(player, posted(request))
    if not form.is_valid():
        text = _(
            "If this player and another are one person, all that they have can be put together."
        )
        return _question(request, player, form, title=_("Merge"), text=text, agree=_("Continue"))
    guest, kept = form.guest_and_kept()
    if request.POST.get("agreed") == (both := f"{guest.pk} {kept.pk}"):
        with _refusal_shown_on(form):
            _merge(guest, kept)
            return _done(request, kept, _("Merged with another player."))
    text = _("%(guest)s becomes part of %(kept)s. This cannot be undone.")
    return _question(
        request,
        player,
        form,
        title=_("Merge"),
        text=text % {"guest": guest, "kept": kept},
        names=[f"{one}: {', '.join(belongings.of(one)) or '–'}" for one in (guest, kept)],
        fields=[("agreed", both)],
        agree=_("Yes, merge them"),
    )


def _merge(guest: Player, kept: Player) -> None:
    """An account is reached by its password, so the guest's devices do not follow into one."""
    if not kept.user_id:
        for device in guest.devices.all():
            devices.put_on_device(device_hash=device.token_hash, player=kept, replaces=guest)
            moved = kept.devices.filter(token_hash=device.token_hash, label="")
            moved.update(label=device.label, last_seen_on=device.last_seen_on)
    merging.merge(guest=guest, into=kept)


@page_with_a_form
@_for_a_superuser
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    if player.user_id:
        return redirect("admin:accounts_user_delete", player.user_id)
    form = DeleteForm(player, posted(request))
    if not form.is_valid():
        text = _("All their games, records and results go with them. This cannot be undone.")
        return _question(
            request, player, form, title=_("Delete"), text=text, agree=_("Yes, delete")
        )
    if deleting.delete_guest(player.pk, among=Player.objects.filter(user=None)):
        deleting.log_without_the_name(player, by=cast(int, request.user.pk))
    messages.success(request, _("%(name)s is deleted.") % {"name": player})
    return redirect("admin:games_player_changelist")


@require_POST
@_for_a_superuser
def take_off(request: HttpRequest, player: Player) -> HttpResponse:
    """For a phone that is lost. The admin can always bring the player back."""
    for device in player.devices.all():
        if str(device.pk) == request.POST.get("device"):
            devices.take_off_device(device=device, by_an_admin=True)
            return _done(request, player, _("Taken off a device."))
    return redirect(_page_of(player))


@require_POST
def undo_strike(request: HttpRequest, number: int) -> HttpResponse:
    if not request.user.has_perm("records.strike_leaderboardentry"):
        raise PermissionDenied
    form = UndoForm(request.POST)
    require_valid(form)
    with transaction.atomic():
        player = get_object_or_404(Player.objects.select_for_update(), pk=number)
        if strikes.undo(player=player, struck_at=form.cleaned_data["struck_at"]):
            return _done(request, player, _("A strike is undone."))
    return redirect(_page_of(player))


@contextmanager
def _refusal_shown_on(form: forms.Form) -> Iterator[None]:
    try:
        yield
    except Refusal as error:
        form.add_error(None, wording.reason(error))


def _question(
    request: HttpRequest, player: Player, form: forms.Form, *, title: str, **words: object
) -> HttpResponse:
    context = {
        **admin.site.each_context(request),
        **{"opts": Player._meta, "form": form, "back": _page_of(player)},
        **{"title": f"{title}: {player}", **words},
    }
    return render(request, "admin/question.html", context, status=http_status(form))


def _done(request: HttpRequest, player: Player, what: str) -> HttpResponse:
    _log(request, player, what)
    messages.success(request, what)
    return redirect(_page_of(player))


def _log(request: HttpRequest, player: Player, what: str) -> None:
    rows = Player.objects.filter(pk=player.pk)
    LogEntry.objects.log_actions(cast(int, request.user.pk), rows, CHANGE, what)


def _page_of(player: Player) -> str:
    return reverse("admin:games_player_change", args=[player.pk])
