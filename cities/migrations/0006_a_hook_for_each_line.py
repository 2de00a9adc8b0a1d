"""A block's hooks were the lines of one text. PostgreSQL cannot alter a table in the migration that fills it."""

from django.db import migrations


def make_hooks(apps, schema_editor):
    Block = apps.get_model("cities", "Block")
    Hook = apps.get_model("cities", "Hook")
    hooks = []
    for pk, campaign_id, text in Block.objects.order_by("pk").values_list("pk", "campaign_id", "hooks"):
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        hooks += [Hook(campaign_id=campaign_id, block_id=pk, text=line) for line in lines]
    Hook.objects.bulk_create(hooks, batch_size=500)


class Migration(migrations.Migration):

    dependencies = [
        ("cities", "0005_homes_hooks_and_pins"),
    ]

    operations = [
        migrations.RunPython(make_hooks),
    ]
