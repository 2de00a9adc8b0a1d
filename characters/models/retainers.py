"""Hirelings and followers."""

from django.db import models

from campaigns.models import DayField, GameRow
from characters.models.people import Character
from rulebook import retainers
from rulebook.house import House
from rulebook.working import Sum


class RetainerQuerySet(models.QuerySet["Retainer"]):
    def on_the_payroll(self) -> "RetainerQuerySet":
        """Hired, alive and not retired. What the GM's own NPCs pay is not counted."""
        serving = self.filter(with_the_party=True, payday__isnull=False, character__status=Character.Status.ACTIVE)
        return serving.alias(hurts=models.Count("character__injuries")).filter(
            hurts__lte=models.F("character__max_injuries")
        )


class Retainer(GameRow):
    """Someone in a character's service, or applying to be. Their character shares the employer's player."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="service")
    employer = models.ForeignKey(Character, models.CASCADE, related_name="retainers")
    is_follower = models.BooleanField(default=False)
    payday = DayField(null=True, help_text="The next one. Empty for an applicant.")
    nerve = models.SmallIntegerField(default=0, help_text="How far morale has moved from the house rule's start.")
    with_the_party = models.BooleanField(default=True, help_text="False if the employer is an NPC of the GM's.")
    owed = models.PositiveIntegerField(default=0)

    objects = RetainerQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.employer}'s retainer {self.character}"

    def starting_morale(self, house: House) -> int:
        return house.follower_morale if self.is_follower else house.hireling_morale

    def morale(self, house: House) -> int:
        return max(retainers.BRAVEST, self.starting_morale(house) + self.nerve)

    def cost(self, house: House) -> Sum:
        return retainers.monthly_cost(self.character.notches_in_all, self.is_follower, house)

    def leave_debt(self) -> None:
        """Keep what they are owed as a debt. Call this before they leave service, in whatever way."""
        if self.owed:
            self.employer.debts.create(campaign_id=self.campaign_id, creditor=self.character.name, bronze=self.owed)


class Debt(GameRow):
    """Wages still owed to someone who has left. It stays until the GM has it paid, or forgives it."""

    employer = models.ForeignKey(Character, models.CASCADE, related_name="debts")
    creditor = models.CharField(max_length=70, help_text="The name that they served under.")
    bronze = models.PositiveIntegerField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.employer}'s debt to {self.creditor}"
