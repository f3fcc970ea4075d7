from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """The site's own user model, because Django cannot switch to one once there is data."""
