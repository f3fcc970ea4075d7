from collections.abc import Callable
from contextlib import suppress

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.forms import model_to_dict
from django.http import HttpResponse, HttpResponseRedirect, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import moves, slow
from games.board import wording
from games.forms.pages import http_status, page_with_a_form, posted
from games.middleware.visitors import PlayerRequest
from games.models import Player
from games.moves import devices, naming
from games.views.access import NotFound, count_new_game
from mastermind_site.accounts import belongings, deleting, download
from mastermind_site.players.forms import ChangeForm, DeleteForm, FaceForm, PlayerForm, free_face


@page_with_a_form
@never_cache
def add(request: PlayerRequest) -> HttpResponse:
    visitor = request.visitor
    present = visitor.player
    visitor.is_guest = True  # Also while someone is signed in, the device needs its token.
    form = PlayerForm(posted(request), initial={"face": free_face(visitor.guests)})
    is_nameless = present in visitor.guests and not present.name
    things = belongings.of(present) if is_nameless else []
    answer = request.POST.get("owns_the_games")
    if things and form.is_valid() and answer not in ("yes", "no"):
        return render(request, "players/whose_games.html", {"form": form, "things": things})

    def save() -> None:
        count_new_game(request)
        details = form.cleaned_data
        if is_nameless and (answer == "yes" or not things):
            visitor.chosen = devices.change_player(
                device_hash=visitor.token_hash, player=present, details=details
            )
            return
        added = devices.add_player(device_hash=visitor.token_hash, present=present, details=details)
        visitor.chosen = present if present in visitor.guests else added

    return _form_page(request, form, save, title=_("Add a player"))


@page_with_a_form
@never_cache
def change(request: PlayerRequest, number: int) -> HttpResponse:
    visitor, guest = request.visitor, _guest_or_404(request, number)
    form = ChangeForm(posted(request), initial=model_to_dict(guest, list(ChangeForm.base_fields)))

    def save() -> None:
        devices.change_player(
            device_hash=visitor.token_hash, player=guest, details=form.cleaned_data
        )
        visitor.chosen, visitor.is_guest = visitor.present_guest, True

    device = next(device for device in visitor.devices if device.player == guest)
    title = guest.name or _("Take a name")
    return _form_page(request, form, save, title=title, guest=guest, device=device)


@page_with_a_form
@never_cache
def switch(request: PlayerRequest, number: int) -> HttpResponse:
    guest = _guest_or_404(request, number)
    if request.method != "POST":
        return render(request, "players/switch.html", {"guest": guest})
    if request.user.is_authenticated:
        if "sign_out" not in request.POST:
            return redirect("players:switch", number)
        auth.logout(request)
    request.visitor.switch_to(guest)
    return redirect("games:board")


@page_with_a_form
@login_required
@never_cache
def change_face(request: PlayerRequest) -> HttpResponse:
    """An account's, whose name is not for changing."""
    player = request.visitor.player
    form = FaceForm(posted(request), initial=model_to_dict(player, list(FaceForm.base_fields)))

    def save() -> None:
        moves.set_preferences(player=player, preferences=form.cleaned_data)

    return _form_page(request, form, save, title=player.own_name)


@page_with_a_form
@never_cache
def take_off(request: PlayerRequest, number: int, device_id: int) -> HttpResponse:
    guest = _guest_or_404(request, number)
    device = guest.devices.filter(pk=device_id).first()
    if device is None:  # That has been done already.
        return redirect("records:you")
    if request.method == "POST":
        with suppress(devices.OnlyDevice, Player.DoesNotExist):
            devices.take_off_device(device=device)
            return redirect("records:you")
    context = {
        "guest": guest,
        "device": device,
        "is_this_one": device.token_hash == request.visitor.token_hash,
        "has_others": guest.devices.count() > 1,
        "refusal": "" if devices.can_do_without(device) else wording.reason(devices.OnlyDevice()),
    }
    return render(request, "players/take_off.html", context)


@page_with_a_form
@never_cache
def delete(request: PlayerRequest, number: int) -> HttpResponse:
    guest = _guest_or_404(request, number)
    form = DeleteForm(guest, posted(request))
    if not form.is_valid():
        context = {"form": form, "guest": guest, "things": belongings.of(guest)}
        return render(request, "players/delete.html", context, status=http_status(form))
    slow.wait_for_turn(slow.BULK)
    deleting.delete_guest(number, among=Player.objects.on_device(request.visitor.token_hash))
    messages.success(request, _("%(name)s is deleted.") % {"name": guest.shown_name})
    return redirect("records:you")


@require_safe
@never_cache
def download_data(request: PlayerRequest, number: int) -> StreamingHttpResponse:
    return download.response(_guest_or_404(request, number))


def _form_page(
    request: PlayerRequest, form: FaceForm, save: Callable[[], None], **context: object
) -> HttpResponse:
    back = request.POST.get("next", "")
    context["next"] = back = back if url_has_allowed_host_and_scheme(back, None) else ""
    if form.is_valid():
        try:
            save()
        except naming.NameTaken as error:
            form.add_error("name", wording.reason(error))
            context["asks_if_that_is_you"] = True
        except (devices.NameInUse, devices.DeviceFull) as error:
            field = "name" if isinstance(error, devices.NameInUse) else None
            form.add_error(field, wording.reason(error))
        except Player.DoesNotExist as error:  # Deleted meanwhile, in another tab.
            raise NotFound(_("That player is not on this device.")) from error
        else:
            return HttpResponseRedirect(back or reverse("records:you"))
    return render(request, "players/form.html", {"form": form, **context}, status=http_status(form))


def _guest_or_404(request: PlayerRequest, number: int) -> Player:
    guest = request.visitor.guest(str(number))
    if guest is None:
        raise NotFound(_("That player is not on this device."))
    return guest
