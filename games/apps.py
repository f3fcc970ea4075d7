from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from games import modes, registry


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def import_models(self) -> None:
        """A mode may have models too. They belong to this app, and to its migrations."""
        super().import_models()
        _import_from_each_mode("models")

    def ready(self) -> None:
        from games.installed_modes import MODES

        registry.install(MODES)
        _import_from_each_mode("admin")


def _import_from_each_mode(name: str) -> None:
    for mode in iter_modules(modes.__path__, prefix="games.modes."):
        if find_spec(module := f"{mode.name}.{name}"):
            import_module(module)
