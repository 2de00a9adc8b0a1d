"""Bouts and bets. A bout's two corners go by the names of a fight's two sides."""

from django.db import models

from campaigns.models import GameRow
from campaigns.viewer import Viewer
from characters.models import Armour, Character, Weapon
from combat.models.fights import SIDES, Fight


class BoutQuerySet(models.QuerySet["Bout"]):
    def seen_by(self, viewer: Viewer) -> "BoutQuerySet":
        bouts = self.filter(campaign=viewer.campaign)
        if viewer.is_gm:
            return bouts
        return bouts.exclude(stage=Bout.Stage.PREPARED)


class Bout(GameRow):
    class Kind(models.TextChoices):
        SKIN = "skin", "Skin fight"
        ARMED = "armed", "Armed bout"
        DEATH = "death", "Fight to the death"

    class Stage(models.TextChoices):
        PREPARED = "prepared", "Prepared in secret"
        OPEN = "open", "Bets are open"
        RUNNING = "running", "Under way"
        SETTLED = "settled", "Settled"
        CANCELLED = "cancelled", "Cancelled"

    LIVE = (Stage.OPEN, Stage.RUNNING)

    name = models.CharField(max_length=90)
    kind = models.CharField(max_length=5, choices=Kind)
    wagered = models.PositiveSmallIntegerField(default=1, help_text="Injuries, in a friendly bout.")
    highest_stake = models.PositiveIntegerField(help_text="For one bettor, over all their bets.")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.OPEN)
    blows = models.PositiveIntegerField(default=0)
    winner = models.CharField(max_length=5, choices=SIDES, blank=True)
    fight = models.OneToOneField(Fight, models.SET_NULL, null=True, related_name="bout")

    objects = BoutQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_live(self) -> bool:
        return self.stage in self.LIVE

    @property
    def is_secret(self) -> bool:
        return self.stage == self.Stage.PREPARED

    @property
    def is_over(self) -> bool:
        return self.stage in (self.Stage.SETTLED, self.Stage.CANCELLED)


class Corner(GameRow):
    bout = models.ForeignKey(Bout, models.CASCADE, related_name="corners")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    side = models.CharField(max_length=5, choices=SIDES)
    weapon = models.ForeignKey(Weapon, models.SET_NULL, null=True, related_name="+", help_text="As on the card.")
    armour = models.ForeignKey(Armour, models.SET_NULL, null=True, related_name="+")
    priced_as = models.TextField(blank=True, default="", help_text="What the odds rested on, in words, one to a line.")
    is_generated = models.BooleanField(default=False, help_text="Made for this bout, and hidden until its bets open.")
    loses_at = models.PositiveSmallIntegerField(null=True, help_text="Injuries in all. Fixed when the bout starts.")

    class Meta:
        ordering = ["pk"]


class Bet(GameRow):
    bout = models.ForeignKey(Bout, models.CASCADE, related_name="bets")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    side = models.CharField(max_length=5, choices=SIDES)
    stake = models.PositiveIntegerField()
    profit = models.PositiveBigIntegerField(help_text="If it wins. The odds lock when the bet is placed.")
    returned = models.PositiveBigIntegerField(null=True, help_text="What came back to the purse. Empty until then.")

    class Meta:
        ordering = ["pk"]
