"""Pictures, and what every thing with a page of its own has."""

from django.db import models

from campaigns.models.campaign import GameRow, Member
from campaigns.text.prose import ProseField


class Picture(GameRow):
    """Names a picture's files, which are kept under their content's hash and never change."""

    digest = models.CharField(max_length=64)
    name = models.CharField(max_length=200, blank=True, help_text="Of the file that it came from. Secret.")
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    sent_by = models.ForeignKey(
        Member, models.SET_NULL, null=True, blank=True, related_name="+", help_text="If a player sent it."
    )

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["digest"], name="picture_by_digest")]

    def __str__(self) -> str:
        return "a picture"


class Thing(GameRow):
    """A person, place, faction, creature kind, herb or item: its page has a picture and a secret side."""

    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, editable=False, related_name="+")
    gm_notes = ProseField("the GM's notes", blank=True, default="", gm_only=True)

    class Meta:
        abstract = True
