"""A miracle becomes one kind of ability. Its table keeps its name and its rows."""

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0014_weapon_sets")]

    operations = [
        migrations.AlterModelTable("miracle", "characters_miracle"),
        migrations.RenameModel("Miracle", "SpecialAbility"),
        migrations.AlterModelOptions(
            name='specialability',
            options={'ordering': ['pk'], 'verbose_name': 'ability', 'verbose_name_plural': 'abilities'},
        ),
        migrations.AddField(
            model_name='specialability',
            name='amount',
            field=models.IntegerField(blank=True, help_text='Of damage or health.', null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(50)]),
        ),
        migrations.AddField(
            model_name='specialability',
            name='armour',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='abilities', to='characters.armour'),
        ),
        migrations.AddField(
            model_name='specialability',
            name='character',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='own_abilities', to='characters.character'),
        ),
        migrations.AddField(
            model_name='specialability',
            name='condition',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='characters.condition'),
        ),
        migrations.AddField(
            model_name='specialability',
            name='creature',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='abilities', to='characters.creaturekind'),
        ),
        migrations.AddField(
            model_name='specialability',
            name='difficulty',
            field=models.IntegerField(blank=True, choices=[(0, 'Novice'), (1, 'Apprentice'), (2, 'Professional'), (3, 'Expert'), (4, 'Master'), (5, 'Sage')], help_text='For a plain test of that skill.', null=True),
        ),
        migrations.AddField(
            model_name='specialability',
            name='least_rank',
            field=models.IntegerField(blank=True, choices=[(0, 'Novice'), (1, 'Apprentice'), (2, 'Professional'), (3, 'Expert'), (4, 'Master'), (5, 'Sage')], help_text='In that skill.', null=True),
        ),
        migrations.AddField(
            model_name='specialability',
            name='opposing_skill',
            field=models.ForeignKey(blank=True, help_text="The target's, for an opposed test.", null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='characters.skill'),
        ),
        migrations.AddField(
            model_name='specialability',
            name='per',
            field=models.CharField(blank=True, choices=[('day', 'Each day'), ('fight', 'Each fight')], default='', max_length=10, verbose_name='uses return'),
        ),
        migrations.AddField(
            model_name='specialability',
            name='result',
            field=models.CharField(blank=True, choices=[('', 'It is just told'), ('apply', 'Apply a condition'), ('remove', 'Remove a condition'), ('damage', 'Deal damage'), ('restore', 'Restore health')], default='', max_length=10, verbose_name='on success'),
        ),
        migrations.AddField(
            model_name='specialability',
            name='skill',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='characters.skill'),
        ),
        migrations.AddField(
            model_name='specialability',
            name='style',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='abilities', to='characters.style'),
        ),
        migrations.AddField(
            model_name='specialability',
            name='target',
            field=models.CharField(blank=True, choices=[('', 'Its user'), ('other', 'Someone else'), ('anyone', 'Anyone')], default='', max_length=10, verbose_name='used on'),
        ),
        migrations.AddField(
            model_name='specialability',
            name='trade',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='abilities', to='characters.trade'),
        ),
        migrations.AddField(
            model_name='specialability',
            name='uses',
            field=models.IntegerField(blank=True, help_text='Empty is no limit.', null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(20)]),
        ),
        migrations.AddField(
            model_name='specialability',
            name='weapon',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='abilities', to='characters.weapon'),
        ),
        migrations.AlterField(
            model_name='specialability',
            name='faith',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='miracles', to='characters.faction'),
        ),
    ]
