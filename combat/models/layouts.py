"""What a fight's map and a saved map both hold in their own row."""

from typing import Any

from django.db import models

from campaigns.models import GameRow, Picture

BACKDROP_COLUMNS = ("backdrop_id", "backdrop_left", "backdrop_top", "backdrop_width", "backdrop_height")
LAYOUT_COLUMNS = (*BACKDROP_COLUMNS, "party_starts", "foes_starts")


class Layout(GameRow):
    """The backdrop is the picture under the grid. Its box is in the units of `combat.queries.geometry`."""

    backdrop = models.ForeignKey(
        Picture, models.SET_NULL, null=True, blank=True, editable=False, related_name="+", verbose_name="picture"
    )
    backdrop_left = models.SmallIntegerField("picture's left edge", default=0)
    backdrop_top = models.SmallIntegerField("picture's top edge", default=0)
    backdrop_width = models.PositiveSmallIntegerField("picture's width", default=0)
    backdrop_height = models.PositiveSmallIntegerField("picture's height", default=0)
    party_starts: "models.JSONField[Any, Any]" = models.JSONField(
        "party's starting places", default=list, blank=True, help_text="Hexes, as [q, r], which fighters fill in order."
    )
    foes_starts: "models.JSONField[Any, Any]" = models.JSONField("foes' starting places", default=list, blank=True)

    class Meta:
        abstract = True
