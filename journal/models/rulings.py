"""What the GM has ruled for this table, under a section of the rules page."""

from django.db import models

from campaigns.models import GameRow
from campaigns.text.prose import ProseField


class RulingQuerySet(models.QuerySet["Ruling"]):
    def written(self) -> "RulingQuerySet":
        return self.exclude(text="")


class Ruling(GameRow):
    """One that is removed keeps its row, with no text, so that an edit from another screen still has a place to go."""

    section = models.SlugField(max_length=100, db_index=False, help_text="The anchor of the section's heading.")
    heading = models.CharField(max_length=200, help_text="As it read when the ruling was last saved.")
    text = ProseField("ruling", blank=True, max_length=4000)

    objects = RulingQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "section"], name="one_ruling_for_a_section")]

    def __str__(self) -> str:
        return f"the ruling on “{self.heading}”"
