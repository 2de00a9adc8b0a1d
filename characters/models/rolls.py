"""Tests that wait on someone."""

from django.db import models

from campaigns.models import GameRow
from characters.models.people import Character
from characters.models.world import Skill
from rulebook.ranks import Rank
from rulebook.skill_tests import circumstances, difficulty
from rulebook.working import Sum


class Call(GameRow):
    """A test that the GM has called for. Answering removes it, so it can be answered only once."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="calls")
    skill = models.ForeignKey(Skill, models.PROTECT, related_name="+")
    rank = models.PositiveSmallIntegerField()
    major = models.SmallIntegerField(default=0)
    minor = models.SmallIntegerField(default=0)
    set_dv = models.SmallIntegerField(null=True)

    class Meta:
        ordering = ["pk"]
        verbose_name = "called test"

    def __str__(self) -> str:
        return f"{self.character}'s {self.skill} test"

    @property
    def dv(self) -> Sum:
        return difficulty(Rank(self.rank), circumstances(self.major, self.minor)).overridden(self.set_dv)


class HeldTally(GameRow):
    """The tally of a secret test, or of a roll that nobody called for. It waits for the GM."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    skill = models.ForeignKey(Skill, models.PROTECT, related_name="+")
    secret = models.BooleanField()
    result = models.TextField(help_text="The roll as the log told it.")

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "held tallies"

    def __str__(self) -> str:
        return f"{self.character}'s {self.skill} tally"
