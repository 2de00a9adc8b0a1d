"""Kinds of ground, which are world data, and what is painted and written on a fight's map."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Exists, F, OuterRef
from django.db.models.functions import Abs, Greatest

from campaigns.models import GameRow, between
from characters.models import Condition
from characters.models.world import WorldRow
from combat.models.fights import Fight, Fighter
from rulebook.hexes import Hex

MOST_STEPS = 10
LONGEST_LABEL = 40


class Look(models.TextChoices):
    """Each has a pattern in templates/combat/ground.html."""

    WALL = "wall", "Wall"
    ROCK = "rock", "Rock"
    DROP = "drop", "Drop"
    CRATES = "crates", "Crates"
    WATER = "water", "Water"
    RUBBLE = "rubble", "Rubble"
    GRASS = "grass", "Grass"
    BUSHES = "bushes", "Bushes"
    HAZARD = "hazard", "Hazard"
    PLANKS = "planks", "Planks"


def stands_on(hexes: "models.QuerySet[Any]") -> Exists:
    """For a query of fighters: whether any part of one's body is on one of these walls or patches."""
    across, down = F("q") - OuterRef("q"), F("r") - OuterRef("r")
    apart = Greatest(Abs(across), Abs(down), Abs(across + down), output_field=models.IntegerField())
    return Exists(hexes.alias(apart=apart).filter(fight=OuterRef("fight"), apart__lte=OuterRef("character__size")))


class GroundKind(WorldRow):
    look = models.CharField(max_length=10, choices=Look, default=Look.RUBBLE)
    blocked = models.BooleanField(default=False, help_text="Nobody can enter it.")
    steps = models.IntegerField(
        default=1, validators=between(1, MOST_STEPS), help_text="What entering a hex of it costs. Open ground costs 1."
    )
    condition = models.ForeignKey(
        Condition,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Whoever stands there has it, for as long as they do.",
    )

    class Meta(WorldRow.Meta):
        verbose_name = "kind of ground"
        verbose_name_plural = "kinds of ground"

    def clean(self) -> None:
        if not (self.blocked and self.pk):
            return
        standing = Fighter.objects.filter(stands_on(self.patches.all()), campaign=self.campaign_id, fight__over=False)
        if fighter := standing.first():
            raise ValidationError({"blocked": f"{fighter} stands on it in “{fighter.fight}”. Move them off it first."})


class Patch(GameRow):
    """One painted hex. A `Wall` needs no kind, and lies over any patch on its hex."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="patches")
    kind = models.ForeignKey(GroundKind, models.CASCADE, related_name="patches")
    q = models.SmallIntegerField()
    r = models.SmallIntegerField()

    class Meta:
        verbose_name = "painted hex"
        verbose_name_plural = "painted hexes"
        constraints = [models.UniqueConstraint(fields=["fight", "q", "r"], name="one_patch_on_a_hex")]

    def __str__(self) -> str:
        return f"{self.q}, {self.r}"


class MapLabel(GameRow):
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="labels")
    q = models.SmallIntegerField()
    r = models.SmallIntegerField()
    text = models.CharField(max_length=LONGEST_LABEL)
    secret = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["fight", "q", "r"], name="one_label_on_a_hex")]

    def __str__(self) -> str:
        return self.text

    @property
    def hex(self) -> Hex:
        return Hex(self.q, self.r)
