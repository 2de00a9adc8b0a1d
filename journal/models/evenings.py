"""One meeting of the group, from its plan to its recap."""

from django.db import models

from campaigns.models import Campaign, GameRow
from campaigns.text.prose import ProseField
from journal.models.pages import Page


class EveningQuerySet(models.QuerySet["Evening"]):
    def tonight(self, campaign: Campaign) -> "Evening | None":
        """The one that is being planned or played. There is none until something is written in it."""
        return self.filter(campaign=campaign, last_event=None).first()

    def ended(self, campaign: Campaign) -> "EveningQuerySet":
        return self.filter(campaign=campaign).exclude(last_event=None)


class Evening(GameRow):
    """It takes in every action after the last one of the evening before."""

    plan = ProseField(blank=True, default="", gm_only=True)
    last_event = models.PositiveBigIntegerField(null=True, blank=True, help_text="Its number, once the evening ended.")
    recap = models.ForeignKey(Page, models.SET_NULL, null=True, blank=True, related_name="+")

    objects = EveningQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return "an evening"
