from typing import Any

from allauth.account.admin import EmailAddress
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from games.admin_parts import GuardedAdmin
from mastermind_site.accounts.models import User

admin.site.unregister(EmailAddress)  # A user's address is the one on the user.
admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(GuardedAdmin, auth_admin.GroupAdmin):
    pass


@admin.register(User)
class UserAdmin(GuardedAdmin, auth_admin.UserAdmin):  # type: ignore[type-arg]
    lookups = ("is_staff", "is_superuser", "is_active", "groups", "groups__id")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """A user's games go with the user, although nobody may delete a game by itself."""
        objects, counts, _rights_lacking, protected = super().get_deleted_objects(objs, request)
        return objects, counts, set(), protected
