from django.db import models


class SentForm(models.Model):
    """A form that was sent a moment ago, and its answer. See `games.middleware.second_press`."""

    key = models.CharField(max_length=64, primary_key=True)
    sent_at = models.DateTimeField()
    # Both are empty while the form is still being handled.
    location = models.TextField(blank=True)
    cookies = models.TextField(blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Sent at {self.sent_at}"
