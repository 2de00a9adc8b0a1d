"""World data: factions, styles and trades. The builder knows no trade by name; it reads these rows."""

import re

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models import GameRow, between
from campaigns.text.alphabet import NameOrder
from characters.models.world import Skill, Weapon, WorldRow, WorldThing, invented_field
from rulebook.dice import Pool
from rulebook.errors import RuleError

DICE_IN_TEXT = re.compile(r"\{([^{}]*)\}")


def check_dice(text: str) -> None:
    try:
        if Pool.parse(text).lowest < 0:
            raise RuleError("These dice could give less than 0.")
    except RuleError as error:
        raise ValidationError(error.message) from None


def check_dice_in_text(text: str) -> None:
    for dice in DICE_IN_TEXT.findall(text):
        check_dice(dice)


class Faction(WorldThing):
    class Kind(models.TextChoices):
        FAITH = "faith"
        MILITARY = "military"
        FRINGE = "fringe"
        OTHER = "other"

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.OTHER)
    secret = models.BooleanField(default=False, help_text="Players who are not members never see it.")
    teaches_herbs = models.BooleanField(default=False, help_text="Its Thaumaturges can know herbs' hidden effects.")
    angered = models.BooleanField(default=False, help_text="By the party, which makes its neighborhoods dangerous.")


class Style(WorldRow):
    """A culture's way of fighting."""

    skill = models.ForeignKey(Skill, models.PROTECT, related_name="+", limit_choices_to={"role": Skill.Role.COMBATANT})

    class Meta(WorldRow.Meta):
        verbose_name = "fighting style"


class WeaponSet(GameRow):
    """Weapons that a style teaches together."""

    style = models.ForeignKey(Style, models.CASCADE, related_name="weapon_sets")
    weapons = models.ManyToManyField(Weapon, related_name="weapon_sets")
    invented = invented_field()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"a weapon set of the {self.style} style"

    @property
    def weapon_names(self) -> str:
        return " + ".join(weapon.name for weapon in self.weapons.all())

    @property
    def main_weapon_first(self) -> list[Weapon]:
        """That is the hardest-hitting of those that use the style's own skill."""
        return sorted(self.weapons.all(), key=lambda weapon: (weapon.skill_id != self.style.skill_id, -weapon.damage))

    @property
    def price(self) -> int:
        return sum(weapon.price for weapon in self.weapons.all())


class Trade(WorldRow):
    core = models.BooleanField(default=False, help_text="Found everywhere, where the others belong to a culture.")
    years = models.IntegerField(validators=between(0, 99))
    funds = models.CharField(max_length=30, validators=[check_dice], help_text="Dice of bronze, like 1d3+1.")
    factions = models.ManyToManyField(
        Faction, blank=True, related_name="trades", help_text="Those who take the trade join one."
    )
    faction_kind = models.CharField(
        "or any faction that is", max_length=10, blank=True, choices=[("any", "Of any kind"), *Faction.Kind.choices]
    )
    faction_optional = models.BooleanField("or none", default=False)
    benefit = models.CharField(
        max_length=200, blank=True, validators=[check_dice_in_text], help_text="Dice in braces, {1d4+1}, are rolled."
    )
    question = models.CharField(max_length=60, blank=True, help_text="Asked in the builder, to complete the benefit.")

    class Meta(WorldRow.Meta):
        ordering = ["-core", NameOrder("name")]

    @property
    def plain_benefit(self) -> str:
        """Without the braces around its dice."""
        return self.benefit.replace("{", "").replace("}", "")


class TradeSkill(GameRow):
    """One notch in each of `count` skills from `options`. If there are more options than that, the player chooses."""

    trade = models.ForeignKey(Trade, models.CASCADE, related_name="grants")
    options = models.ManyToManyField(
        Skill, blank=True, related_name="trade_grants", help_text="None means any that the trade does not give."
    )
    count = models.IntegerField("how many of them", default=1, validators=between(1, 30))
    style = models.ForeignKey(Style, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        verbose_name = "trade's skill"

    def __str__(self) -> str:
        return f"a skill of the {self.trade}"


class TradeGear(GameRow):
    class Choice(models.TextChoices):
        RANGED = "ranged", "One ranged weapon"
        SET = "set", "A set of weapons under a price"

    trade = models.ForeignKey(Trade, models.CASCADE, related_name="gear")
    name = models.CharField("a thing", max_length=60, blank=True)
    weapon = models.ForeignKey(
        Weapon, models.PROTECT, null=True, blank=True, related_name="+", verbose_name="or a weapon"
    )
    choice = models.CharField("or a choice", max_length=10, choices=Choice, blank=True)
    under = models.IntegerField("under (bronze)", null=True, blank=True, validators=between(1, 1_000_000))
    only_with = models.ForeignKey(Skill, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        verbose_name = verbose_name_plural = "trade's gear"

    def __str__(self) -> str:
        return f"gear of the {self.trade}"

    def clean(self) -> None:
        if [bool(self.name), bool(self.weapon_id), bool(self.choice)].count(True) != 1:
            raise ValidationError("Give just one: a thing, a weapon or a choice.")
        if (self.choice == self.Choice.SET) != bool(self.under):
            raise ValidationError({"under": "A set of weapons needs a price, and nothing else takes one."})
