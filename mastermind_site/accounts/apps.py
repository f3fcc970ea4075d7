from django.apps import AppConfig
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "mastermind_site.accounts"
    verbose_name = _("Accounts")

    def ready(self) -> None:
        from mastermind_site.accounts import email_copies, namesakes

        post_save.connect(email_copies.forget_after_change, sender=self.get_model("User"))
        post_save.connect(namesakes.number_the_guest, sender=self.get_model("User"))
