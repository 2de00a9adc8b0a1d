"""World data: skills, gear and kinds of creature."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Lower

from campaigns.models import GameRow, Thing, between
from campaigns.models.ranks import RANKS
from campaigns.text.alphabet import NameOrder
from campaigns.text.prose import ProseField
from rulebook import injury_names, pyramid
from rulebook.conditions import SkillInUse
from rulebook.errors import RuleError
from rulebook.ground import LARGEST_SIZE
from rulebook.health import MOST_DAMAGE, MOST_DR, MOST_REACH
from rulebook.ladder import SECOND
from rulebook.ranks import APTITUDES

DESCRIPTORS = ("physical", "mental", "social")
MOST_HEALTH = 200
MOST_INJURIES = 30
MOST_RANGE = 200
MOST_SPEED = 30
MOST_WEIGHT_CLASS = 100
LONGEST_INJURY_NAMES = MOST_INJURIES * (injury_names.LONGEST_NAME + len(", "))
INJURY_NAMES_HELP = "By rows from the top, like “Head; Wing, Haunch, Talons”."
SIZES = {0: "1 hex", 1: "Large: 3 across", 2: "Huge: 5 across"}
NAME_TAKEN = "This campaign already has one with that name."


def invented_field() -> "models.BooleanField[bool, bool]":
    """The starter world's loader sets it. Whatever a GM makes is simply theirs."""
    help_text = "Came with the starter world, but is not part of the published game."
    return models.BooleanField(default=False, help_text=help_text)


def size_field() -> "models.IntegerField[int, int]":
    help_text = "Its radius on the map: 0 is one hex, 1 is three across, and 2 is five."
    return models.IntegerField(default=0, validators=between(0, LARGEST_SIZE), help_text=help_text)


def check_injury_names(text: str) -> None:
    try:
        injury_names.parse(text)
    except RuleError as error:
        raise ValidationError(error.message) from None


def injury_names_field() -> "models.CharField[str, str]":
    """Names for which the pyramid has no place are not used, so changing its rows alone is never refused."""
    return models.CharField(
        max_length=LONGEST_INJURY_NAMES,
        blank=True,
        default="",
        validators=[check_injury_names],
        help_text=INJURY_NAMES_HELP,
    )


def rows_of_pyramid(shape: str, max_injuries: int) -> list[int]:
    """The length of each row from the top. Empty for someone with too few injuries to have a pyramid."""
    if max_injuries < pyramid.LEAST_INJURIES:
        return []
    if shape:
        return pyramid.parse_shape(shape)
    return pyramid.default_shape(max_injuries)


class WorldRow(GameRow):
    """A named piece of world data, which the admin site edits."""

    name = models.CharField(max_length=60)
    description = ProseField(blank=True, max_length=4000)
    invented = invented_field()

    class Meta:
        abstract = True
        ordering = [NameOrder("name"), "pk"]
        constraints = [
            models.UniqueConstraint(
                "campaign",
                Lower("name"),
                name="%(class)s_name_is_unique",
                violation_error_message=NAME_TAKEN,
            )
        ]

    def __str__(self) -> str:
        return self.name

    def validate_constraints(self, exclude: Any = None) -> None:
        """SQLite lowers only ASCII. What it let through here, PostgreSQL would refuse after a move."""
        super().validate_constraints(exclude)
        if not {"campaign", "name"} & set(exclude or ()):
            others = type(self)._default_manager.filter(campaign=self.campaign_id).exclude(pk=self.pk)
            if self.name.casefold() in map(str.casefold, others.values_list("name", flat=True)):
                raise ValidationError(NAME_TAKEN)


class WorldThing(WorldRow, Thing):
    """World data with a page of its own."""

    class Meta(WorldRow.Meta):
        abstract = True


class Skill(WorldRow):
    class Role(models.TextChoices):
        """The skills that rules refer to, so that a GM can rename them."""

        ATHLETE = "athlete", "Athlete: raises health"
        COMBATANT = "combatant", "Combatant: attacks and defends"
        THAUMATURGE = "thaumaturge", "Thaumaturge: works a faith's miracles"
        CHEMIST = "chemist", "Chemist: brews and tends"
        CARAVANNER = "caravanner", "Caravanner: finds hirelings"
        LEADER = "leader", "Leader: draws followers"

    aptitude = models.CharField(max_length=20, choices=[(name, name.title()) for name in APTITUDES])
    physical = models.BooleanField(default=False)
    mental = models.BooleanField(default=False)
    social = models.BooleanField(default=False)
    role = models.CharField("part in the rules", max_length=20, choices=Role, blank=True)
    label = models.CharField(
        "its labels name a", max_length=20, blank=True, help_text="Such as medium. The builder then asks for one."
    )
    other_names = models.CharField(max_length=100, blank=True, help_text="Also found by these, separated by commas.")

    @property
    def descriptors(self) -> list[str]:
        return [name for name in DESCRIPTORS if getattr(self, name)]

    def in_use(self) -> SkillInUse:
        return SkillInUse(self.name, self.aptitude, tuple(self.descriptors))

    def clean(self) -> None:
        if not self.descriptors:
            raise ValidationError("A skill needs at least one descriptor: physical, mental or social.")


class Weapon(WorldThing):
    skill = models.ForeignKey(
        Skill, models.PROTECT, related_name="weapons", limit_choices_to={"role": Skill.Role.COMBATANT}
    )
    damage = models.IntegerField(validators=between(0, MOST_DAMAGE))
    reach = models.IntegerField(default=0, validators=between(0, MOST_REACH), help_text="0 for a ranged weapon.")
    range = models.IntegerField(
        default=0, validators=between(0, MOST_RANGE), help_text="In hexes. 0 for a melee weapon."
    )
    ammunition = models.CharField(max_length=40, blank=True, help_text="What a shot spends, such as Arrows.")
    price = models.PositiveIntegerField(default=0)

    @property
    def figures(self) -> str:
        if self.range:
            return f"damage {self.damage}, range {self.range}, shoots {self.ammunition.lower()}"
        return f"damage {self.damage}, reach {self.reach}"

    def clean(self) -> None:
        if self.range and self.reach:
            raise ValidationError({"reach": "A weapon has a reach or a range, not both."})
        if self.range and not self.ammunition:
            raise ValidationError({"ammunition": "Name what a ranged weapon shoots."})


class Armour(WorldThing):
    dr = models.IntegerField("damage reduction", validators=between(0, MOST_DR))
    price = models.PositiveIntegerField(default=0)

    class Meta(WorldRow.Meta):
        verbose_name_plural = "armour"

    @property
    def figures(self) -> str:
        return f"armour {self.dr}"


class CreatureKind(WorldThing):
    """An entry of the bestiary. Its figures are secret. Individuals copy it, but for its attack and hide."""

    description = ProseField(blank=True, max_length=4000, gm_only=True)
    lore = ProseField("what players know of it", blank=True, default="", max_length=4000)
    rank = models.IntegerField("combat rank", choices=RANKS, default=SECOND)
    athlete = models.IntegerField("Athlete rank", choices=RANKS, default=0, help_text="For resisting poison.")
    aptitude = models.IntegerField(default=3, validators=between(1, 6))
    health = models.IntegerField(validators=between(1, MOST_HEALTH), help_text="The damage that each injury takes.")
    max_injuries = models.IntegerField("maximum injuries", default=2, validators=between(1, MOST_INJURIES))
    shape = models.CharField(
        "pyramid", max_length=40, blank=True, help_text="Rows from the top, like “3, 4”. Empty gives the tallest."
    )
    attack = models.CharField(max_length=40, default="Bite")
    damage = models.IntegerField(validators=between(0, MOST_DAMAGE))
    reach = models.IntegerField(default=0, validators=between(0, MOST_REACH))
    dr = models.IntegerField("damage reduction", default=0, validators=between(0, MOST_DR))
    speed = models.IntegerField(
        null=True, blank=True, validators=between(0, MOST_SPEED), help_text="Empty follows the rule."
    )
    weight_class = models.IntegerField(
        null=True, blank=True, validators=between(1, MOST_WEIGHT_CLASS), help_text="Empty follows the maximum injuries."
    )
    known = models.BooleanField(
        "known to players", default=False, help_text="They may read its name in the journal. The rest stays secret."
    )
    size = size_field()
    injury_names = injury_names_field()

    class Meta(WorldRow.Meta):
        verbose_name = "creature"

    @property
    def names_in_use(self) -> str:
        """Those of its injuries' names that its pyramid has a place for."""
        rows = rows_of_pyramid(self.shape, self.max_injuries)
        return injury_names.written(injury_names.fitted(self.injury_names, rows), rows)

    def clean(self) -> None:
        try:
            if self.shape and sum(pyramid.parse_shape(self.shape)) != self.max_injuries:
                raise RuleError("The rows must add up to the maximum injuries.")
        except RuleError as error:
            raise ValidationError({"shape": error.message}) from None
