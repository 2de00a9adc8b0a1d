"""Secret pictures planted in the demo. Every picture's name is a secret too."""

import base64
from pathlib import Path

from django.apps import apps
from django.db.models import TextField, Value
from django.db.models.functions import Concat

from campaigns import pictures
from campaigns.models import Picture
from campaigns.text.prose import prose_fields
from characters.models import Character, CreatureKind, Faction
from cities.models import Block, City, Hook, Neighborhood, Pin
from combat.models import Fight, SavedMap
from tests.support.pictures import png

SECRET_WIDTH = 7
"""Tells the planted pictures from the demo's own."""


def plant_pictures(demo, name):
    """Call inside an action, once everything secret is there."""
    demo.all(Picture).update(name=name)
    digest = pictures.store(pictures.decode(png("grey", (SECRET_WIDTH, 1)), name)).digest

    def new_picture():
        return Picture.objects.create(campaign=demo.campaign, digest=digest, name=name, width=SECRET_WIDTH, height=1)

    hidden_things = [
        demo.all(Character).filter(hidden=True),
        demo.all(CreatureKind).filter(known=False),
        demo.all(Faction).filter(secret=True),
        *(demo.all(model).filter(revealed=False) for model in (City, Neighborhood, Block)),
    ]
    for rows in hidden_things:
        assert rows.update(picture=new_picture())
    assert demo.all(City).filter(revealed=False).update(map=new_picture())
    box = {"backdrop_width": 700, "backdrop_height": 100}
    assert demo.all(Fight).filter(round=0).update(backdrop=new_picture(), **box)
    assert demo.all(SavedMap).update(backdrop=new_picture(), **box)
    for block in demo.all(Block).filter(revealed=False, pin=None):
        Pin.objects.create(campaign=demo.campaign, block=block, across=500, down=500)

    embed = f"![[picture:{new_picture().pk}!{name}]]"
    _append(demo.all(Hook).filter(revealed=False), "text", f"\n\n{embed}")
    for model in apps.get_models():
        for column, field in prose_fields(model).items():
            _append(demo.all(model), column, f"\n\n{embed}" if field.gm_only else f"\n\n%%{embed}%%")


def _append(rows, column, text):
    rows.update(**{column: Concat(column, Value(text), output_field=TextField())})


def secret_pictures(demo):
    return list(demo.all(Picture).filter(width=SECRET_WIDTH).values_list("pk", flat=True))


def secret_content(demo):
    """Each size of the secret pictures, as it would stand in a file that holds its own."""
    digest = demo.all(Picture).filter(width=SECRET_WIDTH).first().digest
    files = [Path(pictures.storage().path(name)) for name in pictures.file_names(digest)]
    return [base64.b64encode(file.read_bytes()).decode() for file in files]


def secret_addresses(demo):
    return [f"/pictures/{pk}/" for pk in secret_pictures(demo)]
