from django.apps import AppConfig, apps
from django.contrib.admin import apps as admin
from django.contrib.staticfiles import apps as staticfiles
from django.db.models.signals import pre_migrate


class SiteConfig(AppConfig):
    name = "mastermind_site"

    def ready(self) -> None:
        from mastermind_site.storage import upgrades

        # The signal is sent once for each app that has models.
        pre_migrate.connect(upgrades.keep_a_copy, sender=apps.get_app_config("games"))


class AdminConfig(admin.AdminConfig):
    default = False
    default_site = "mastermind_site.admin_site.AdminSite"


class StaticFilesConfig(staticfiles.StaticFilesConfig):
    default = False
    # django-htmx also ships htmx 4 and extensions, whose imports cannot be given hashed names.
    ignore_patterns = [*staticfiles.StaticFilesConfig.ignore_patterns, "hx-*.js", "htm*-4.*"]
