from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class Device(models.Model):
    """A browser that a guest plays on. One that several guests share has a row for each."""

    player = models.ForeignKey("Player", models.CASCADE, related_name="devices")
    token_hash = models.CharField(max_length=64)  # of the token in its cookie
    label = models.CharField(_("device"), max_length=40, blank=True)  # as in "iPhone, Safari"
    last_seen_on = models.DateField(_("last seen"), default=timezone.localdate)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["token_hash", "player"], name="once_on_a_device"),
        ]

    def __str__(self) -> str:
        return self.label or gettext("A browser")


class PlayerLink(models.Model):
    """It puts a guest on one more device, or sets an account's password."""

    key_hash = models.CharField(max_length=64, unique=True)
    # With none, it opens the sheet of all named guests' links.
    player = models.ForeignKey(
        "Player", models.CASCADE, null=True, blank=True, related_name="links"
    )
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True, blank=True)
    used_by = models.CharField(max_length=64, blank=True)  # the hash of that device's token

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"A link until {self.expires_at}"
