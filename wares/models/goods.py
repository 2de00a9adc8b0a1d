"""World data: what can be bought, other than weapons, armour and herbs."""

from django.db import models

from campaigns.models import between
from campaigns.viewer import Viewer
from characters.models.world import WorldThing

MOST_IN_A_BUNDLE = 1000


class GoodQuerySet(models.QuerySet["Good"]):
    def seen_by(self, viewer: Viewer) -> "GoodQuerySet":
        rows = self.filter(campaign=viewer.campaign)
        if viewer.is_gm:
            return rows
        return rows.filter(secret=False).defer("gm_notes")


class Good(WorldThing):
    """Once it is bought, it is an `Item` of the same name."""

    price = models.PositiveIntegerField(default=0, help_text="In bronze.")
    bundle = models.PositiveIntegerField(
        default=1, validators=between(1, MOST_IN_A_BUNDLE), help_text="How many the price buys, such as 10 arrows."
    )
    secret = models.BooleanField(default=False, help_text="Players do not know that there is such a thing.")

    objects = GoodQuerySet.as_manager()
