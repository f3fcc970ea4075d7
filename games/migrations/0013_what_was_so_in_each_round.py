from django.db import migrations, models
from django.db.migrations.state import StateApps
from django.db.models import F, OuterRef, Q, Subquery


def fill_in(apps: StateApps, schema_editor: object) -> None:
    """Seats as they are now are the best that is known of their earlier rounds."""
    Room, Seat, Round, Entry = (
        apps.get_model("games", name) for name in ("Room", "Seat", "Round", "Entry")
    )

    def of_seat(link: str, column: str) -> Subquery:
        return Subquery(Seat.objects.filter(pk=OuterRef(link)).values(column))

    Entry.objects.update(strength=of_seat("seat", "strength"))
    Entry.objects.exclude(round__ended_at=None).update(name=of_seat("seat", "name"))
    with_a_codemaker = Round.objects.exclude(ended_at=None).exclude(codemaker=None)
    with_a_codemaker.update(codemakers_name=of_seat("codemaker", "name"))

    had_own_rules = Q(game__isnull=False) & ~Q(game__rules_key=F("round__rules_key"))
    Entry.objects.filter(had_own_rules).update(has_aligned_hints=True)

    latest = Entry.objects.filter(seat=OuterRef("seat")).order_by("-round").values("pk")[:1]
    removed = Entry.objects.filter(seat__status="removed", end="left", pk=Subquery(latest))
    removed.update(end="removed")

    # A room lost its host when its last person left, and that person was its host.
    left = Seat.objects.filter(room=OuterRef("pk"), status="left", strength="")
    Room.objects.filter(host=None).update(host=Subquery(left.order_by("-seen_at").values("pk")[:1]))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_earlier_looks"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="had_a_late_row",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="has_aligned_hints",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="name",
            field=models.CharField(blank=True, default="", max_length=20),
        ),
        migrations.AddField(
            model_name="entry",
            name="strength",
            field=models.CharField(
                blank=True,
                choices=[("careless", "Careless"), ("careful", "Careful"), ("expert", "Expert")],
                default="",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="is_solo",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="round",
            name="codemakers_name",
            field=models.CharField(blank=True, default="", max_length=20),
        ),
        migrations.AddField(
            model_name="seat",
            name="is_named_by_host",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
