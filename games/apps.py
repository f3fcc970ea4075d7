from importlib import import_module
from importlib.util import find_spec

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from games import kinds


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def import_models(self) -> None:
        """A mode may have models too. They belong to this app, and to its migrations."""
        super().import_models()
        _import_from_each_mode("models")

    def ready(self) -> None:
        _import_from_each_mode("admin")


def _import_from_each_mode(name: str) -> None:
    for kind in kinds.TABLE:
        if kind.mode and find_spec(module := f"games.modes.{kind.mode}.{name}"):
            import_module(module)
