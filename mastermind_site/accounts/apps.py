from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "mastermind_site.accounts"
    verbose_name = _("Accounts")

    def ready(self) -> None:
        from mastermind_site.accounts import merging

        user_logged_in.connect(merging.carry_guest_into_account)
