"""Tests that wait on someone."""

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models import GameRow
from characters.models.people import Character
from characters.models.world import Skill
from rulebook.clash import Side
from rulebook.house import House
from rulebook.opposed import OPPONENT, TRIER, OpposedTest
from rulebook.skill_tests import Ability
from rulebook.tasks import Task
from threads.models import Thread

LONGEST_PURPOSE = 80


class Call(GameRow):
    """A test that the GM has called for. Answering removes it, so it can be answered only once.

    An opposed test has a `rival`, and its `rank` is theirs. Where both sides roll, each has a call of its own.
    """

    character = models.ForeignKey(Character, models.CASCADE, related_name="calls")
    skill = models.ForeignKey(Skill, models.PROTECT, related_name="+")
    rank = models.PositiveSmallIntegerField()
    major = models.SmallIntegerField(default=0)
    minor = models.SmallIntegerField(default=0)
    set_dv = models.SmallIntegerField(null=True)

    purpose = models.CharField(max_length=LONGEST_PURPOSE, blank=True, default="")
    thread = models.ForeignKey(Thread, models.SET_NULL, null=True, related_name="+", help_text="Whose track it moves.")
    on_success = models.SmallIntegerField(default=0, help_text="In steps of that track.")
    on_failure = models.SmallIntegerField(default=0)

    rival = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    rival_skill = models.ForeignKey(Skill, models.PROTECT, null=True, related_name="+")
    rival_aptitude = models.PositiveSmallIntegerField(default=0)
    rival_tries = models.BooleanField(default=False, help_text="The modifiers and steps are those of whoever tries.")
    rival_is_unseen = models.BooleanField(default=False, help_text="By the players, when the test was called.")
    pair = models.PositiveIntegerField(null=True, help_text="Where both sides roll, their two calls share this.")
    rival_dice = models.PositiveSmallIntegerField(null=True, help_text="Their total, if the rival has rolled.")
    rival_faces = models.JSONField(default=list)

    class Meta:
        ordering = ["pk"]
        verbose_name = "called test"

    def __str__(self) -> str:
        return f"{self.character}'s {self.skill} test"

    def clean(self) -> None:
        if bool(self.rival_id) != bool(self.rival_skill_id):
            raise ValidationError("An opposed test has both a rival and their skill.")
        if self.rival_dice is None:
            return
        pool = self.campaign.rules.house.ladder[self.rank].pool
        if not pool.can_show(self.rival_dice, self.rival_faces):
            raise ValidationError(f"The rival's roll is not one that {pool} can show.")

    def task(self, house: House) -> Task:
        """Of a test that is not opposed. Conditions count as they are when it is rolled."""
        return Task(house.ladder[self.rank], self.major, self.minor, self.set_dv)

    @property
    def side(self) -> Side:
        if self.rival_tries:
            return OPPONENT
        return TRIER

    def opposed_test(self, character: Character, rival: Character, house: House) -> OpposedTest:
        """Pass the call's two people, as they have been loaded."""
        own = character.ability(self.skill, house)
        rivals = Ability(own.ladder[self.rank].notches, self.rival_aptitude, own.ladder)
        abilities = {self.side: own, self.side.other: rivals}
        bearers = {self.side: character.bearer(self.skill), self.side.other: rival.bearer(self.rival_skill)}
        rollers = (self.side,) if self.pair is None else (TRIER, OPPONENT)
        return OpposedTest(
            abilities[TRIER],
            abilities[OPPONENT],
            rollers,
            self.major,
            self.minor,
            self.set_dv,
            triers_conditions=bearers[TRIER],
            opponents_conditions=bearers[OPPONENT],
        )

    def rivals_call(self) -> "Call | None":
        """The other side's, while that still waits."""
        if self.pair is None or not self.rival_id:
            return None
        return Call.objects.filter(pair=self.pair, character=self.rival_id, rival=self.character_id).first()

    @classmethod
    def drop_those_of(cls, character: Character) -> None:
        """For someone who leaves play. Whoever was waiting for their roll need wait no longer."""
        waits_for_them = models.Q(rival=character, pair__isnull=False, rival_dice=None)
        cls.objects.filter(models.Q(character=character) | waits_for_them).delete()


class HeldTally(GameRow):
    """The tally of a secret test, or of a roll that nobody called for. It waits for the GM."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    skill = models.ForeignKey(Skill, models.PROTECT, related_name="+")
    secret = models.BooleanField()
    result = models.TextField(help_text="The roll as the log told it.")
    purpose = models.CharField(max_length=LONGEST_PURPOSE, blank=True, default="", help_text="For the GM alone.")

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "held tallies"

    def __str__(self) -> str:
        return f"{self.character}'s {self.skill} tally"
