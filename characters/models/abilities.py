"""World data: the abilities of styles, faiths, trades, creatures, items and single people."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models import GameRow, between
from campaigns.models.ranks import RANKS
from characters.models.belongings import Item
from characters.models.conditions import Condition
from characters.models.people import Character
from characters.models.trades import Faction, Style, Trade
from characters.models.world import Armour, CreatureKind, Skill, Weapon, invented_field

OWNERS = ("faith", "style", "trade", "creature", "weapon", "armour", "character")
"""An ability has exactly one of these links."""
MOST_USES = 20
MOST_AMOUNT = 50


class SpecialAbilityQuerySet(models.QuerySet["SpecialAbility"]):
    def with_rules(self) -> "SpecialAbilityQuerySet":
        """With all that using or describing one reads."""
        return self.select_related("skill", "opposing_skill", "condition")

    def of(self, character_id: int) -> "SpecialAbilityQuerySet":
        """Those that someone has, usable or not. A faith's are its Thaumaturges', and an item's are its carrier's."""
        person = Character.objects.filter(pk=character_id).order_by()
        as_thaumaturge = person.filter(tracks__skill__role=Skill.Role.THAUMATURGE, tracks__notches__gt=0)
        carried = Item.objects.filter(owner=character_id)
        return self.filter(
            models.Q(character=character_id)
            | models.Q(faith__in=as_thaumaturge.values("memberships"))
            | models.Q(style__in=person.values("styles"))
            | models.Q(trade__in=person.values("careers__trade"))
            | models.Q(creature__in=person.values("kind"))
            | models.Q(weapon__in=carried.values("weapon"))
            | models.Q(armour__in=carried.values("armour"))
        )


class SpecialAbility(GameRow):
    """Pages call it an ability, and a faith's a miracle. With only a name and a text, using it is just told."""

    class Per(models.TextChoices):
        DAY = "day", "Each day"
        FIGHT = "fight", "Each fight"

    class Target(models.TextChoices):
        SELF = "", "Its user"
        OTHER = "other", "Someone else"
        ANYONE = "anyone", "Anyone"

    class Result(models.TextChoices):
        TOLD = "", "It is just told"
        APPLY = "apply", "Apply a condition"
        REMOVE = "remove", "Remove a condition"
        DAMAGE = "damage", "Deal damage"
        RESTORE = "restore", "Restore health"

    faith = models.ForeignKey(Faction, models.CASCADE, null=True, blank=True, related_name="miracles")
    style = models.ForeignKey(Style, models.CASCADE, null=True, blank=True, related_name="abilities")
    trade = models.ForeignKey(Trade, models.CASCADE, null=True, blank=True, related_name="abilities")
    creature = models.ForeignKey(CreatureKind, models.CASCADE, null=True, blank=True, related_name="abilities")
    weapon = models.ForeignKey(Weapon, models.CASCADE, null=True, blank=True, related_name="abilities")
    armour = models.ForeignKey(Armour, models.CASCADE, null=True, blank=True, related_name="abilities")
    character = models.ForeignKey(Character, models.CASCADE, null=True, blank=True, related_name="own_abilities")

    name = models.CharField(max_length=60)
    text = models.CharField(max_length=400, blank=True)
    invented = invented_field()

    skill = models.ForeignKey(Skill, models.PROTECT, null=True, blank=True, related_name="+")
    least_rank = models.IntegerField(choices=RANKS, null=True, blank=True, help_text="In that skill.")
    difficulty = models.IntegerField(choices=RANKS, null=True, blank=True, help_text="For a plain test of that skill.")
    opposing_skill = models.ForeignKey(
        Skill, models.PROTECT, null=True, blank=True, related_name="+", help_text="The target's, for an opposed test."
    )
    uses = models.IntegerField(null=True, blank=True, validators=between(1, MOST_USES), help_text="Empty is no limit.")
    per = models.CharField("uses return", max_length=10, choices=Per, blank=True, default="")
    target = models.CharField("used on", max_length=10, choices=Target, blank=True, default="")
    result = models.CharField("on success", max_length=10, choices=Result, blank=True, default="")
    condition = models.ForeignKey(Condition, models.PROTECT, null=True, blank=True, related_name="+")
    amount = models.IntegerField(
        null=True, blank=True, validators=between(1, MOST_AMOUNT), help_text="Of damage or health."
    )

    objects = SpecialAbilityQuerySet.as_manager()

    class Meta:
        db_table = "characters_miracle"  # Campaign files and the log name it so.
        ordering = ["pk"]
        verbose_name = "ability"
        verbose_name_plural = "abilities"

    def __str__(self) -> str:
        return self.name

    @property
    def owner(self) -> Any:
        return getattr(self, self._owner_columns()[0])

    def _owner_columns(self) -> list[str]:
        """An owner that is being added along with it has no id yet."""
        return [name for name in OWNERS if getattr(self, f"{name}_id") or getattr(self, name)]

    @property
    def has_test(self) -> bool:
        return self.difficulty is not None or self.opposing_skill_id is not None

    @property
    def is_hostile(self) -> bool:
        """Whether it is an attack, as far as its figures tell."""
        return self.opposing_skill_id is not None or self.result == self.Result.DAMAGE

    @property
    def is_plain_text(self) -> bool:
        return not (self.skill_id or self.uses or self.target or self.result)

    def clean(self) -> None:
        if len(self._owner_columns()) != 1:
            raise ValidationError("An ability belongs to just one faith, style, trade, creature, item or person.")
        if faults := self._faults_in_test() | self._faults_in_uses() | self._faults_in_result():
            raise ValidationError(faults)

    def _faults_in_test(self) -> dict[str, str]:
        if (self.has_test or self.least_rank) and not self.skill_id:
            return {"skill": "Pick the skill that the rank or the test is in."}
        if self.opposing_skill_id and self.difficulty is not None:
            return {"opposing_skill": "A test has a difficulty or an opposing skill, not both."}
        if self.opposing_skill_id and self.target != self.Target.OTHER:
            return {"target": "An opposed ability is used on someone else."}
        return {}

    def _faults_in_uses(self) -> dict[str, str]:
        if self.uses and not self.per:
            return {"per": "Say whether the uses return each day or each fight."}
        if self.per and not self.uses:
            return {"uses": "Give the number of uses that return, or let none return."}
        return {}

    def _faults_in_result(self) -> dict[str, str]:
        takes_condition = self.result in (self.Result.APPLY, self.Result.REMOVE)
        takes_amount = self.result in (self.Result.DAMAGE, self.Result.RESTORE)
        faults = {}
        if takes_condition and not self.condition_id:
            faults["condition"] = "Pick the condition."
        if self.condition_id and not takes_condition:
            faults["condition"] = "Only an ability that applies or removes a condition names one."
        if takes_amount and not self.amount:
            faults["amount"] = f"Give an amount from 1 to {MOST_AMOUNT}."
        if self.amount and not takes_amount:
            faults["amount"] = "Only an ability that deals damage or restores health has an amount."
        return faults
