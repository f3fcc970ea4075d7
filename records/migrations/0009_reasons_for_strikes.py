from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("records", "0008_fewer_indexes"),
    ]

    operations = [
        migrations.AddField(
            model_name="strike",
            name="reason",
            field=models.CharField(blank=True, default="", max_length=200, verbose_name="reason"),
        ),
        migrations.AddField(
            model_name="strike",
            name="struck_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
