from django.db import models

from games.models import Game


class LessonGame(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="lesson")
    number = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Lesson {self.number}"
