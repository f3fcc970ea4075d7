from typing import Any

from allauth.account.admin import EmailAddress
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.admin.base import GuardedAdmin
from games.models import Game
from mastermind_site.accounts import deleting
from mastermind_site.accounts.models import User
from records.models import Record

admin.site.unregister(EmailAddress)  # A user's address is the one on the user.
admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(GuardedAdmin, auth_admin.GroupAdmin):
    pass


@admin.register(User)
class UserAdmin(GuardedAdmin, auth_admin.UserAdmin):  # type: ignore[type-arg]
    lookups = ("is_staff", "is_superuser", "is_active", "groups", "groups__id")
    deleted_per_transaction = 1

    def add_view(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        """Django would hash the password inside its transaction, under the write lock."""
        request.hashed_password = make_password(request.POST.get("password1"))
        return super().add_view(request, *args, **kwargs)

    def save_form(self, request: Any, form: Any, change: bool) -> Any:
        if change or not form.cleaned_data["set_usable_password"]:
            return super().save_form(request, form, change)
        form.instance.password = request.hashed_password
        return ModelForm.save(form, commit=False)

    def what_deleting_means(self) -> str:
        return _("All their games, records and results go with them. This cannot be undone.")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Only counts: Django would list each guess and hint, those of a daily game too."""
        counts = {
            model._meta.verbose_name_plural: model.objects.filter(player__user__in=objs).count()
            for model in (Game, Record)
        }
        return [str(user) for user in objs], counts, set(), []

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        """Django's entry would keep the name. `delete_model` writes one without it."""
        return []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        deleting.delete_user(obj)
        # Admins can delete themselves, and their log goes with them.
        if author := User.objects.filter(pk=request.user.pk or 0).first():
            deleting.log_without_the_name(obj, by=author.pk)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)
