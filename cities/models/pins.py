"""Where places lie on their city's map."""

from django.db import models

from campaigns.models import GameRow, between
from cities.models.places import Block, Neighborhood

WHOLE_WAY = 1000


class Pin(GameRow):
    """Of a neighborhood or of a block. It is measured in thousandths of the map, from the top left corner."""

    neighborhood = models.OneToOneField(Neighborhood, models.CASCADE, null=True, related_name="pin")
    block = models.OneToOneField(Block, models.CASCADE, null=True, related_name="pin")
    across = models.PositiveSmallIntegerField(validators=between(0, WHOLE_WAY))
    down = models.PositiveSmallIntegerField(validators=between(0, WHOLE_WAY))

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"the pin of {self.neighborhood or self.block}"
