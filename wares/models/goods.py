"""World data: what can be bought, other than weapons, armour and herbs."""

from django.db import models

from characters.models.world import WorldThing


class Good(WorldThing):
    price = models.PositiveIntegerField(default=0, help_text="In bronze.")
