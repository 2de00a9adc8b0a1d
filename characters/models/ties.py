"""What binds one person to another, or to a faction."""

from django.db import models

from campaigns.models import GameRow
from characters.models.people import Character
from characters.models.trades import Faction


class Tie(GameRow):
    """Reads as a sentence: Mother Brill "owes money to" the Low Tide."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="ties")
    words = models.CharField(max_length=80)
    other = models.ForeignKey(Character, models.CASCADE, null=True, related_name="ties_to_them")
    faction = models.ForeignKey(Faction, models.CASCADE, null=True, related_name="ties")
    secret = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(other__isnull=False, faction=None) | models.Q(other=None, faction__isnull=False),
                name="a_tie_is_to_a_person_or_a_faction",
            )
        ]

    def __str__(self) -> str:
        return f"a tie of {self.character}"

    @property
    def target(self) -> Character | Faction:
        target = self.other or self.faction
        assert target is not None
        return target

    @property
    def sentence(self) -> str:
        return f"{self.character} {self.words} {self.target}."
