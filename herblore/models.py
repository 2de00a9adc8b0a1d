"""The herbal, stock, and doses from the still to the drinker."""

from decimal import Decimal
from typing import Any

from django.core.validators import MinValueValidator
from django.db import models

from campaigns.models import DayField, GameRow
from campaigns.text.alphabet import NameOrder
from characters.models import Activity, Character, Condition
from characters.models.world import WorldThing, invented_field
from rulebook import herblore


def ounces_field(**kwargs: Any) -> "models.DecimalField[Decimal, Decimal]":
    return models.DecimalField(max_digits=10, decimal_places=2, **kwargs)


class Herb(WorldThing):
    pass


class Effect(GameRow):
    herb = models.ForeignKey(Herb, models.CASCADE, related_name="effects")
    name = models.CharField(
        max_length=40, help_text="“healing” and “poison” act by rule. Any other is text for the GM."
    )
    hidden = models.BooleanField(default=False, help_text="Known only to a Chemist who is a Thaumaturge of Adjraysh.")
    condition = models.ForeignKey(
        Condition, models.SET_NULL, null=True, blank=True, related_name="+", help_text="Put on when a tonic acts."
    )
    overdose = models.ForeignKey(
        Condition,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Offered to the GM when too much is swallowed.",
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def is_hidden_by_our_ruling(self, herb: Herb) -> bool:
        """The game lists this one effect without saying who knows of it. Pass its herb, to spare a query."""
        return (herb.name, self.name) == ("Atropa belladonna", "curses")


class Part(GameRow):
    herb = models.ForeignKey(Herb, models.CASCADE, related_name="parts")
    name = models.CharField(max_length=40)
    dose = ounces_field(validators=[MinValueValidator(Decimal("0.01"))], help_text="In ounces.")
    invented = invented_field()

    class Meta:
        ordering = [NameOrder("herb__name"), "pk"]

    def __str__(self) -> str:
        return f"{self.herb} {self.name}"


class Stock(GameRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="herb_stock")
    part = models.ForeignKey(Part, models.PROTECT, related_name="+")
    ounces = ounces_field()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "part"], name="one_stock_of_a_part"),
            models.CheckConstraint(condition=models.Q(ounces__gte=0), name="stock_is_never_negative"),
        ]

    def __str__(self) -> str:
        return f"{self.character}'s {self.part}"


class Recipe(GameRow):
    """What a preparation is, copied from the herbal when the brew is planned."""

    name = models.CharField(max_length=320)
    effect = models.CharField(max_length=40)
    hidden = models.BooleanField(default=False)
    herbs = models.PositiveSmallIntegerField()

    class Meta:
        abstract = True

    @property
    def recipe(self) -> dict[str, Any]:
        """These columns, to copy to another kind of row."""
        return {"name": self.name, "effect": self.effect, "hidden": self.hidden, "herbs": self.herbs}

    def is_named_for(self, herb: Herb) -> bool:
        return f" and {herb.name} and " in f" and {self.name} and "

    def label(self, knows_lore: bool = True) -> str:
        if self.hidden and not knows_lore:
            return f"{self.name} (of unknown effect)"
        return f"{self.name} ({self.effect})"


class Brew(Recipe):
    activity = models.OneToOneField(Activity, models.CASCADE, related_name="brew")
    parts = models.ManyToManyField(Part, related_name="brews")
    doses_left = models.PositiveSmallIntegerField()
    in_the_still = ounces_field(default=Decimal(0), help_text="Work done toward the next dose.")

    def __str__(self) -> str:
        return str(self.activity)


class Preparation(Recipe):
    """Doses of one recipe, finished on one day."""

    owner = models.ForeignKey(Character, models.CASCADE, related_name="shelf")
    brewer = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    made_on = DayField()
    doses = models.PositiveIntegerField()

    class Meta:
        ordering = ["made_on", "pk"]

    @property
    def spoils_on(self) -> int:
        return herblore.spoils_on(self.made_on)


class Dose(Recipe):
    """A tonic that was swallowed and is yet to act."""

    drinker = models.ForeignKey(Character, models.CASCADE, related_name="+")
    acts_on = DayField()

    class Meta:
        ordering = ["pk"]


class Patient(GameRow):
    """Someone in a chemist's week of long-term care."""

    activity = models.ForeignKey(Activity, models.CASCADE, related_name="patients")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    herbs = models.PositiveSmallIntegerField(default=0, help_text="In the doses that they took on the first day.")

    class Meta:
        ordering = ["pk"]
