"""What characters and the party carry."""

from django.db import models

from campaigns.models import Campaign, GameRow
from characters.models.people import Character
from characters.models.world import Armour, Weapon


class Party(GameRow):
    """What the party holds in common. Its stash is the items with no owner."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="party", editable=False)
    purse = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return "the party"


class ItemQuerySet(models.QuerySet["Item"]):
    def with_things(self) -> "ItemQuerySet":
        """With all that a list of items shows of their weapons and armour."""
        return self.select_related("weapon__skill", "armour").defer("weapon__gm_notes", "armour__gm_notes")


class Item(GameRow):
    """A stack of like things: weapons, armour, or anything else by name, such as ammunition."""

    owner = models.ForeignKey(Character, models.CASCADE, null=True, related_name="items")
    weapon = models.ForeignKey(Weapon, models.PROTECT, null=True, related_name="+")
    armour = models.ForeignKey(Armour, models.PROTECT, null=True, related_name="+")
    name = models.CharField(max_length=60, blank=True)
    quantity = models.PositiveIntegerField(default=1)

    objects = ItemQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.owner or 'the party'}'s {self.label}"

    @property
    def thing(self) -> Weapon | Armour | str:
        return self.weapon or self.armour or self.name

    def is_called(self, name: str) -> bool:
        """Whatever the case, and with or without a plural's s: "arrow" goes with "Arrows"."""
        return bool(self.name) and self.name.casefold().removesuffix("s") == name.casefold().removesuffix("s")

    @property
    def label(self) -> str:
        return str(self.thing)
