from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0004_lost_dates'),
    ]

    operations = [
        migrations.AddField(
            model_name='campaign',
            name='tokens',
            field=models.JSONField(default=dict, editable=False, help_text='See `campaigns.live.tokens`. Secret.'),
        ),
    ]
