"""Maps that the GM keeps for other fights. They are world data, and players never see one."""

from typing import Any

from django.db import models

from campaigns.models import GameRow
from cities.models import Block
from combat.models.ground import LONGEST_LABEL, GroundKind
from combat.models.layouts import Layout
from rulebook.hexes import Hex

LONGEST_MAP_NAME = 70


class SavedMap(Layout):
    name = models.CharField(max_length=LONGEST_MAP_NAME)
    block = models.ForeignKey(Block, models.SET_NULL, null=True, blank=True, related_name="saved_maps")
    walls: "models.JSONField[Any, Any]" = models.JSONField(default=list, blank=True, help_text="Hexes, as [q, r].")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_saved_map_of_a_name")]

    def __str__(self) -> str:
        return self.name


class SavedGround(GameRow):
    """All of a saved map's hexes of one kind, in one row, since they are only ever copied together."""

    saved_map = models.ForeignKey(SavedMap, models.CASCADE, related_name="grounds")
    kind = models.ForeignKey(GroundKind, models.CASCADE, related_name="+")
    hexes: "models.JSONField[Any, Any]" = models.JSONField(help_text="As [q, r].")

    class Meta:
        ordering = ["pk"]
        verbose_name = "stretch of a saved map's ground"
        verbose_name_plural = "stretches of saved maps' ground"

    def __str__(self) -> str:
        return f"{self.kind} in {self.saved_map}"


class SavedLabel(GameRow):
    saved_map = models.ForeignKey(SavedMap, models.CASCADE, related_name="labels")
    q = models.SmallIntegerField()
    r = models.SmallIntegerField()
    text = models.CharField(max_length=LONGEST_LABEL)
    secret = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def hex(self) -> Hex:
        return Hex(self.q, self.r)
