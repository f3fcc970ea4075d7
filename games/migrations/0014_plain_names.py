import django.db.models.deletion
from django.db import migrations, models

import games.registry

GAME_FIELDS = {
    "kind": "kind_name",
    "in_hand": "is_current",
    "hand_pegs": "draft_pegs",
    "hand_pinned": "draft_locked",
    "hand_pins": "draft_pins",
    "hand_stamp": "draft_stamp",
}


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_what_was_so_in_each_round"),
        ("records", "0006_earlier_strikes"),  # which reads games by their earlier names
    ]

    operations = [
        migrations.RemoveConstraint(model_name="game", name="one_game_in_hand"),
        migrations.RemoveIndex(model_name="game", name="newest_games_by_kind"),
        *(migrations.RenameField("game", old, new) for old, new in GAME_FIELDS.items()),
        migrations.AlterField(
            model_name="game",
            name="kind_name",
            field=models.CharField(
                choices=games.registry.kind_choices, max_length=16, verbose_name="kind"
            ),
        ),
        migrations.AlterField(
            model_name="game", name="is_current", field=models.BooleanField(default=False)
        ),
        migrations.RenameField("round", "draft", "codemakers_game"),
        migrations.RenameModel("Tally", "RateLimitCount"),
        migrations.RenameModel("Entry", "RoundEntry"),
        migrations.AlterField(
            model_name="roundentry",
            name="game",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="entry",
                to="games.game",
            ),
        ),
        migrations.CreateModel(
            name="GameInMatch",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="in_match",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("match", "number"), name="one_game_for_each_number"
                    )
                ],
            },
        ),
    ]
