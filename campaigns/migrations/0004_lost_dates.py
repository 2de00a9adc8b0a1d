import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_unlisted_campaigns"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="lost_date",
            field=models.CharField(blank=True, help_text="As written, while the months lack that date.", max_length=60),
        ),
        migrations.AddField(
            model_name="line",
            name="lost_date",
            field=models.CharField(blank=True, help_text="As written, while the months lack that date.", max_length=60),
        ),
        migrations.AlterField(
            model_name="houserules",
            name="days_to_heal",
            field=models.IntegerField(
                default=28,
                help_text="The game gives no healing time. "
                "A change moves injuries already taken too, unless you set their days.",
                validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(360)],
                verbose_name="Days to heal an injury",
            ),
        ),
        migrations.AlterField(
            model_name="houserules",
            name="equal_tallies",
            field=models.BooleanField(
                default=False,
                help_text="Tallies need only equal the notches, and that is the cost.",
                verbose_name="Equal tallies are enough",
            ),
        ),
        migrations.AlterField(
            model_name="houserules",
            name="rank_lock",
            field=models.BooleanField(
                default=False,
                help_text="Insight never gives a notch that would raise the rank. "
                "Without it, months of entertainment outrun training.",
                verbose_name="Rank lock",
            ),
        ),
    ]
