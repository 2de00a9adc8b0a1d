"""What could start an adventure in a block."""

from django.db import models

from campaigns.models import GameRow
from campaigns.text.prose import ProseField
from campaigns.viewer import Viewer
from cities.models.places import Block
from threads.models import Thread


class HookQuerySet(models.QuerySet["Hook"]):
    def seen_by(self, viewer: Viewer) -> "HookQuerySet":
        rows = self.filter(campaign=viewer.campaign)
        if viewer.is_gm:
            return rows
        return rows.filter(revealed=True, block__in=Block.objects.seen_by(viewer))


class Hook(GameRow):
    block = models.ForeignKey(Block, models.CASCADE, related_name="hooks")
    text = ProseField(max_length=4000)
    revealed = models.BooleanField(default=False)
    thread = models.ForeignKey(Thread, models.SET_NULL, null=True, blank=True, editable=False, related_name="+")

    objects = HookQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"a hook of {self.block}"
