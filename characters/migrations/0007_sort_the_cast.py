from collections import defaultdict

from django.db import migrations

from characters.upgrading import give_colours, mark_goons

BATCH = 500


def sort_the_cast(apps, schema_editor):
    """Give each party its colours, and tell goons from named people."""

    def stored(model_name):
        return apps.get_model("characters", model_name).objects.using(schema_editor.connection.alias).order_by()

    for campaign_id in set(stored("Character").values_list("campaign", flat=True)):

        def rows(model_name, *columns, campaign_id=campaign_id):
            return list(stored(model_name).filter(campaign=campaign_id).values("id", *columns))

        characters = rows("Character", "name", "alias", "is_npc", "status", "origin", "kind", "colour")
        retainers = rows("Retainer", "character", "employer")
        give_colours(characters, retainers)
        mark_goons(characters, retainers, rows("Track", "character", "skill"), rows("Skill", "role"))

        alike = defaultdict(list)
        for row in characters:
            alike[row["colour"], row["is_goon"]].append(row["id"])
        for (colour, is_goon), ids in alike.items():
            for start in range(0, len(ids), BATCH):
                stored("Character").filter(pk__in=ids[start : start + BATCH]).update(colour=colour, is_goon=is_goon)


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0006_goons_and_own_rows"),
    ]

    operations = [
        migrations.RunPython(sort_the_cast, migrations.RunPython.noop),
    ]
