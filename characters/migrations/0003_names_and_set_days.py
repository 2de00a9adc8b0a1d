from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0002_switches_and_name_order"),
    ]

    operations = [
        migrations.AddField(
            model_name="activity",
            name="set_by_gm",
            field=models.BooleanField(default=False, help_text="If so, a change of house rules leaves its days alone."),
        ),
        migrations.AddField(
            model_name="character",
            name="plain_name",
            field=models.CharField(
                blank=True, help_text="If it took a letter to differ from a namesake.", max_length=70
            ),
        ),
        migrations.AddField(
            model_name="injury",
            name="overdue",
            field=models.PositiveIntegerField(
                default=0, help_text="Days by which a changed rule would have it sooner."
            ),
        ),
        migrations.AddField(
            model_name="injury",
            name="set_by_gm",
            field=models.BooleanField(default=False, help_text="If so, a change of house rules leaves its day alone."),
        ),
    ]
