"""Conditions: what each one does, which is world data, and who has one for how long."""

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models import DayField, GameRow, between
from campaigns.viewer import Viewer
from characters.models.world import DESCRIPTORS, MOST_SPEED, Skill, WorldRow
from characters.wording import counted
from rulebook import conditions
from rulebook.conditions import ALL_TESTS, NAMED_SKILLS
from rulebook.health import MOST_DAMAGE, MOST_DR
from rulebook.ranks import APTITUDES

MOST_MAJOR_STEPS = 5
MOST_MINOR_STEPS = 10
MOST_LENGTH = 999
TESTS_TOUCHED = [
    (ALL_TESTS, "All tests"),
    *((name, f"{name.title()} tests") for name in (*DESCRIPTORS, *APTITUDES)),
    (NAMED_SKILLS, "Named skills"),
]


class Lasts(models.TextChoices):
    """From the shortest to the longest."""

    ROLL = "roll", "The next roll"
    ROUNDS = "rounds", "Some rounds"
    FIGHT = "fight", "The fight"
    DAYS = "days", "Some days"
    UNTIL_REMOVED = "removed", "Until removed"


COUNTED = (Lasts.ROUNDS, Lasts.DAYS)
"""The durations that need a length."""


def duration(lasts: str, length: int | None) -> str:
    """Words to follow "is Drunk", such as "for 2 days"."""
    words = {
        Lasts.ROLL: "for the next roll",
        Lasts.ROUNDS: f"for {counted(length or 0, 'round')}",
        Lasts.FIGHT: "for the fight",
        Lasts.DAYS: f"for {counted(length or 0, 'day')}",
        Lasts.UNTIL_REMOVED: "until removed",
    }
    return words[Lasts(lasts)]


class ConditionQuerySet(models.QuerySet["Condition"]):
    def seen_by(self, viewer: Viewer) -> "ConditionQuerySet":
        rows = self.filter(campaign=viewer.campaign)
        if viewer.is_gm:
            return rows
        return rows.filter(secret=False)


class Condition(WorldRow):
    touches = models.CharField(max_length=20, choices=TESTS_TOUCHED, default=ALL_TESTS)
    skills = models.ManyToManyField(
        Skill, blank=True, related_name="conditions", help_text="Only if it touches named skills."
    )
    major = models.IntegerField(
        "major steps",
        default=0,
        validators=between(-MOST_MAJOR_STEPS, MOST_MAJOR_STEPS),
        help_text="Each is a rank harder. Below 0 is easier.",
    )
    minor = models.IntegerField(
        "minor steps",
        default=0,
        validators=between(-MOST_MINOR_STEPS, MOST_MINOR_STEPS),
        help_text="Each adds 1 to the DV. Below 0 is easier.",
    )
    speed = models.IntegerField(default=0, validators=between(-MOST_SPEED, MOST_SPEED), help_text="Added to theirs.")
    damage = models.IntegerField(
        default=0, validators=between(-MOST_DAMAGE, MOST_DAMAGE), help_text="Added to what they deal."
    )
    dr = models.IntegerField(
        "damage reduction", default=0, validators=between(-MOST_DR, MOST_DR), help_text="Added to theirs."
    )
    knocks_out = models.BooleanField(default=False, help_text="Their blows stop at unconscious.")
    lasts = models.CharField(max_length=10, choices=Lasts, default=Lasts.UNTIL_REMOVED)
    length = models.IntegerField(
        null=True, blank=True, validators=between(1, MOST_LENGTH), help_text="How many rounds or days."
    )
    secret = models.BooleanField(
        default=False, help_text="It is put on in secret unless you say otherwise, and the rules page leaves it out."
    )

    objects = ConditionQuerySet.as_manager()

    def clean(self) -> None:
        if self.lasts in COUNTED and self.length is None:
            raise ValidationError({"length": f"Say how many {self.lasts}."})
        if self.lasts not in COUNTED and self.length is not None:
            raise ValidationError({"length": "Only rounds and days are counted. Leave this empty."})

    def as_rule(self, secret: bool = False) -> conditions.Condition:
        skills: tuple[str, ...] = ()
        if self.touches == NAMED_SKILLS:
            skills = tuple(skill.name for skill in self.skills.all())
        return conditions.Condition(
            name=self.name,
            on=self.touches,
            skills=skills,
            major=self.major,
            minor=self.minor,
            speed=self.speed,
            damage=self.damage,
            dr=self.dr,
            secret=secret,
            knocks_out=self.knocks_out,
        )


class AppliedConditionQuerySet(models.QuerySet["AppliedCondition"]):
    def with_effects(self) -> "AppliedConditionQuerySet":
        """The named skills take a second query, but only if someone has a condition."""
        return self.select_related("condition").prefetch_related("condition__skills")


class AppliedCondition(GameRow):
    """A condition on one character. Its figures stay the condition's, so an edit of those reaches all who have it."""

    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="conditions")
    condition = models.ForeignKey(Condition, models.CASCADE, related_name="applied")
    lasts = models.CharField(max_length=10, choices=Lasts, default=Lasts.UNTIL_REMOVED)
    rounds_left = models.PositiveSmallIntegerField(null=True, help_text="With this one, if it lasts some rounds.")
    ends_on = DayField(null=True, help_text="The first day without it, if it lasts some days.")
    secret = models.BooleanField(default=False)

    objects = AppliedConditionQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name = "condition on someone"
        verbose_name_plural = "conditions on people"
        constraints = [models.UniqueConstraint(fields=["character", "condition"], name="a_condition_is_had_once")]

    def __str__(self) -> str:
        return f"{self.condition} on {self.character}"

    def outlasts(self, lasts: str, length: int | None, today: int) -> bool:
        """Whether it has longer to run than one that is put on today for that long."""
        if lasts != self.lasts:
            return Lasts.values.index(self.lasts) > Lasts.values.index(lasts)
        if self.ends_on is not None:
            return int(self.ends_on) - today > (length or 0)
        return (self.rounds_left or 0) > (length or 0)

    def as_rule(self) -> conditions.Condition:
        return self.condition.as_rule(self.secret)
