from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class RecordsConfig(AppConfig):
    name = "records"
    verbose_name = _("Records")

    def ready(self) -> None:
        from games.signals import game_ended
        from records import group, keeping, leaderboards

        game_ended.connect(keeping.note_result)
        game_ended.connect(leaderboards.note_result)
        post_migrate.connect(group.create_record_keepers, sender=self)
