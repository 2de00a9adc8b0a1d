"""The table is there already: `play` made it."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0004_lost_dates'),
        ('play', '0004_hand_over_models'),
    ]

    state_operations = [
        migrations.CreateModel(
            name='Page',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.CharField(max_length=120)),
                ('audience', models.CharField(choices=[('private', 'Private'), ('chosen', 'Chosen players'), ('all', 'Everyone')], default='private', max_length=10)),
                ('text', models.TextField(blank=True)),
                ('public_text', models.TextField(blank=True, help_text="Without its secrets, so that a player's query never loads them.")),
                ('words', models.TextField(blank=True, default='', help_text='Folded for search, without the names in links.')),
                ('public_words', models.TextField(blank=True, default='')),
                ('links', models.TextField(blank=True, default='', help_text='One on each line, for mentions and search.')),
                ('public_links', models.TextField(blank=True, default='')),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.member')),
                ('campaign', models.ForeignKey(editable=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('readers', models.ManyToManyField(related_name='pages', to='campaigns.member')),
            ],
            options={
                'db_table': 'play_page',
                'ordering': ['-pk'],
            },
        ),
    ]

    operations = [migrations.SeparateDatabaseAndState(state_operations=state_operations)]
