import django.db.models.deletion
from django.db import migrations, models


def count_each_rolls_week(apps, schema_editor):
    """One count of days used to serve all of a Leader's waiting rolls. Each now starts from it."""
    tracks = apps.get_model("characters", "Track").objects.using(schema_editor.connection.alias)
    waiting = tracks.filter(skill__role="leader", character__days_in_a_crowd__gt=0)
    for track in waiting.select_related("character").order_by("notches"):
        leader = track.character
        leader.later_crowd_days = [leader.days_in_a_crowd] * max(0, track.notches - leader.leader_rolled - 1)
        leader.save(update_fields=["later_crowd_days"])


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_switches_and_name_order"),
        ("characters", "0003_names_and_set_days"),
    ]

    operations = [
        migrations.AddField(
            model_name="activity",
            name="track_label",
            field=models.CharField(blank=True, help_text="The faith, medium or kind that is trained.", max_length=200),
        ),
        migrations.AddField(
            model_name="character",
            name="later_crowd_days",
            field=models.JSONField(default=list, help_text="The same for each follower roll after the next."),
        ),
        migrations.CreateModel(
            name="Debt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("creditor", models.CharField(help_text="The name that they served under.", max_length=70)),
                ("bronze", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "employer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="debts", to="characters.character"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.RunPython(count_each_rolls_week, migrations.RunPython.noop),
    ]
