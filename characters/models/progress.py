"""What a character has learned, and in which trades."""

from django.db import models

from campaigns.models import GameRow
from characters.models.trades import Trade
from characters.models.world import Skill
from rulebook.ladder import HIGHEST_TOP

LONGEST_LABELS = 200


class Track(GameRow):
    """One character's notches and tallies in one skill."""

    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="tracks")
    skill = models.ForeignKey(Skill, models.PROTECT, related_name="+")
    notches = models.PositiveSmallIntegerField(default=0)
    tallies = models.PositiveSmallIntegerField(default=0)
    labels = models.CharField(
        max_length=LONGEST_LABELS, blank=True, help_text="A medium, faith or style; several share a track."
    )

    class Meta:
        verbose_name = "character's skill"
        constraints = [
            models.UniqueConstraint(fields=["character", "skill"], name="one_track_for_a_skill"),
            models.CheckConstraint(condition=models.Q(notches__lte=HIGHEST_TOP), name="notches_have_a_top"),
        ]

    def __str__(self) -> str:
        return f"{self.character}'s {self.skill}"

    def add_label(self, label: str) -> None:
        had = [part.strip() for part in self.labels.split(",") if part.strip()]
        if label.casefold() not in map(str.casefold, had):
            self.labels = ", ".join([*had, label])[:200]


class Career(GameRow):
    """Years that a character spent in a trade."""

    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="careers")
    trade = models.ForeignKey(Trade, models.PROTECT, related_name="+")
    years = models.PositiveSmallIntegerField()
    skills = models.ManyToManyField(Skill, related_name="careers")
    lead = models.ForeignKey(Skill, models.PROTECT, null=True, related_name="+", help_text="An NPC's best skill.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.character}'s years as {self.trade}"
