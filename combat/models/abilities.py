"""What using an ability stores. It is in this app since uses may return with each fight."""

from django.db import models

from campaigns.models import DayField, GameRow
from characters.models import Character, SpecialAbility
from combat.models.fights import Fight


class SpentUses(GameRow):
    """They count only on that day, or in that fight. So uses return without anything being written."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    ability = models.ForeignKey(SpecialAbility, models.CASCADE, related_name="+")
    count = models.PositiveSmallIntegerField()
    day = DayField()
    fight = models.ForeignKey(
        Fight, models.CASCADE, null=True, related_name="+", help_text="If they return each fight, and there was one."
    )

    class Meta:
        ordering = ["pk"]
        verbose_name = "count of spent uses"
        verbose_name_plural = "counts of spent uses"
        constraints = [models.UniqueConstraint(fields=["character", "ability"], name="uses_are_counted_once")]

    def __str__(self) -> str:
        return f"{self.character}'s uses of {self.ability}"

    def count_in(self, fight_id: int | None, today: int) -> int:
        """With no fight, they are counted by the day."""
        if self.fight_id != fight_id or (fight_id is None and self.day != today):
            return 0
        return self.count


class AbilityRequest(GameRow):
    """A player's use on someone else's character. Nothing is rolled or spent until the GM allows it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    ability = models.ForeignKey(SpecialAbility, models.CASCADE, related_name="+")
    target = models.ForeignKey(Character, models.CASCADE, related_name="+")
    real_dice = models.SmallIntegerField(null=True, help_text="Their total, if the player has thrown some.")

    class Meta:
        ordering = ["pk"]
        verbose_name = "request to use an ability"
        verbose_name_plural = "requests to use an ability"
        constraints = [models.UniqueConstraint(fields=["character", "ability"], name="an_ability_is_asked_for_once")]

    def __str__(self) -> str:
        return f"{self.character}'s request to use {self.ability}"
