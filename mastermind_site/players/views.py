from collections.abc import Callable

from django.contrib import auth, messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games import slow
from games.board import wording
from games.forms.pages import http_status, page_with_a_form, posted
from games.middleware.visitors import PlayerRequest
from games.models import Game, Player
from games.moves import devices
from games.views.access import NotFound, count_new_game
from mastermind_site.accounts import belongings, deleting
from mastermind_site.players.forms import ChangeForm, PlayerForm, free_face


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

    return _form_page(request, form, save, title=guest.name or _("Take a name"), guest=guest)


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
@never_cache
def remove(request: PlayerRequest, number: int) -> HttpResponse:
    guest = _guest_or_404(request, number)
    if request.method != "POST":
        games = Game.objects.of(guest).in_history().count()
        return render(request, "players/remove.html", {"guest": guest, "games": games})
    slow.wait_for_turn(slow.BULK)
    deleting.delete_guest(number, among=Player.objects.on_device(request.visitor.token_hash))
    messages.success(request, _("%(name)s is removed.") % {"name": guest.shown_name})
    return redirect("records:you")


def _form_page(
    request: PlayerRequest, form: PlayerForm, save: Callable[[], None], **context: object
) -> HttpResponse:
    if form.is_valid():
        try:
            save()
        except (devices.NameInUse, devices.DeviceFull) as error:
            field = "name" if isinstance(error, devices.NameInUse) else None
            form.add_error(field, wording.reason(error))
        except Player.DoesNotExist as error:  # Removed meanwhile, in another tab.
            raise NotFound(_("That player is not on this device.")) from error
        else:
            return redirect("records:you")
    return render(request, "players/form.html", {"form": form, **context}, status=http_status(form))


def _guest_or_404(request: PlayerRequest, number: int) -> Player:
    guest = request.visitor.guest(str(number))
    if guest is None:
        raise NotFound(_("That player is not on this device."))
    return guest
