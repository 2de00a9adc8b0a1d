"""A line of the log can keep the roll, or the Flash of Insight, that it tells of."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_line_words"),
    ]

    operations = [
        migrations.AddField(
            model_name="line",
            name="shown_insight",
            field=models.JSONField(help_text="The Flash of Insight that the line tells of, if any.", null=True),
        ),
        migrations.AddField(
            model_name="line",
            name="shown_roll",
            field=models.JSONField(help_text="The dice that the line tells of, if any.", null=True),
        ),
    ]
