"""A character's queue for downtime. Other apps hang their own details on an activity."""

from django.db import models

from campaigns.models import GameRow
from characters.models.people import Character
from characters.models.world import Skill

NO_STILLROOM = "with no stillroom"
NO_WARD = "with no place fit for care"


class Activity(GameRow):
    class Kind(models.TextChoices):
        TRAIN = "train"
        STAY = "stay"
        REST = "rest"
        OTHER = "other"
        BREW = "brew"
        CARE = "care"
        SEARCH = "search"

    character = models.ForeignKey(Character, models.CASCADE, related_name="activities")
    kind = models.CharField(max_length=10, choices=Kind)
    label = models.CharField(max_length=200)
    position = models.IntegerField()
    days = models.PositiveSmallIntegerField()
    set_by_gm = models.BooleanField(default=False, help_text="If so, a change of house rules leaves its days alone.")
    done = models.PositiveSmallIntegerField(default=0, help_text="Days of it so far.")
    approved = models.BooleanField(help_text="A player's plan waits for the GM.")
    paused = models.BooleanField(default=False)
    skill = models.ForeignKey(
        Skill, models.PROTECT, null=True, related_name="+", help_text="What is trained or sought."
    )
    fee = models.PositiveIntegerField(null=True, help_text="Paid on the first day. Empty follows the house rule.")
    track_label = models.CharField(max_length=200, blank=True, help_text="The faith, medium or kind that is trained.")

    class Meta:
        ordering = ["position", "pk"]
        verbose_name_plural = "activities"

    def __str__(self) -> str:
        return f"{self.character}'s plan “{self.label}”"

    @property
    def left(self) -> int:
        return self.days - self.done

    @property
    def waiver(self) -> str:
        """What the GM lets a chemist do without by allowing this, in words to follow its label."""
        if self.kind not in (self.Kind.BREW, self.Kind.CARE):
            return ""
        stay = getattr(self, "stay", None)
        if self.kind == self.Kind.BREW and not (stay and stay.block.stillroom):
            return NO_STILLROOM
        if self.kind == self.Kind.CARE and not (stay and stay.block.care):
            return NO_WARD
        return ""

    @property
    def quoted(self) -> str:
        return f"“{self.label}” {self.waiver}".rstrip()

    @property
    def suits_the_unconscious(self) -> bool:
        """They can only lie somewhere: at home, or at a block that is for resting, nursing or sleeping."""
        if self.kind != self.Kind.STAY:
            return self.kind == self.Kind.REST
        stay = getattr(self, "stay", None)
        return bool(stay and stay.is_for_lying_down)

    @property
    def has_fee_to_pay(self) -> bool:
        """Training that has not begun."""
        return self.kind == self.Kind.TRAIN and not self.done

    @property
    def has_own_length(self) -> bool:
        """Whether its days can be changed. The others' follow from the work."""
        return self.kind in (self.Kind.TRAIN, self.Kind.STAY, self.Kind.REST, self.Kind.OTHER)
