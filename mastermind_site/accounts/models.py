from collections.abc import Collection
from typing import ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from mastermind_site.accounts import names

NAME_TAKEN = _("That name is taken.")


class NameKeyField(models.CharField):  # type: ignore[type-arg]
    """Follows the name whenever a user is saved, as `auto_now` follows the clock."""

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        key = names.key(model_instance.username)  # type: ignore[attr-defined]
        setattr(model_instance, self.attname, key)
        return key


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(name_key=names.key(username or ""))


class User(auth.AbstractUser):
    username = models.CharField(
        _("username"), max_length=names.LONGEST, unique=True, validators=[names.validate]
    )
    # Case folding can make three letters of one.
    name_key = NameKeyField(max_length=3 * names.LONGEST, unique=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta(auth.AbstractUser.Meta):  # type: ignore[name-defined, misc]
        indexes = [
            models.Index(fields=["id"], condition=models.Q(is_active=False), name="inactive_users"),
        ]

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        """A name that was given before a rule against it may be kept."""
        if User.objects.filter(pk=self.pk, username=self.username).exists():
            exclude = {*(exclude or ()), "username"}
        super().clean_fields(exclude)

    def clean(self) -> None:
        super().clean()
        if (
            User.objects.filter(name_key=names.key(self.username or ""))
            .exclude(pk=self.pk)
            .exists()
        ):
            raise ValidationError({"username": NAME_TAKEN})
