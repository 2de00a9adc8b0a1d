"""The two people of an opposed test, and how it is told to those who may not know one of them."""

from dataclasses import dataclass

from django.utils.text import capfirst

from campaigns.log.action import EVERYONE
from characters.models import Character, Skill
from characters.queries.audiences import openly
from characters.queries.purposes import Purpose
from rulebook.clash import Side
from rulebook.house import House
from rulebook.opposed import TRIER, OpposedTest, who_rolls
from rulebook.skill_tests import Ability

NOBODY_KNOWN = "someone"


@dataclass(frozen=True)
class Rival:
    """The other person, as some audience knows them. The skill of one who is unknown is empty."""

    name: str
    skill: str = ""

    @classmethod
    def unknown(cls, character: Character) -> "Rival":
        if character.hidden and character.alias:
            return cls(character.alias)
        return cls(NOBODY_KNOWN)

    @property
    def is_known(self) -> bool:
        return bool(self.skill)

    def __str__(self) -> str:
        if self.is_known:
            return f"{self.name}'s {self.skill}"
        return self.name

    def attempt(self, purpose: Purpose) -> str:
        """What they do, if it is they who try: "Brill tries Orator to raise the price"."""
        if self.is_known:
            return f"{self.name} tries {self.skill}{purpose.clause}"
        return f"{capfirst(self.name)} tries{purpose.clause or ' something'}"


@dataclass(frozen=True)
class Contestant:
    character: Character
    skill: Skill
    house: House

    @property
    def ability(self) -> Ability:
        return self.character.ability(self.skill, self.house)

    @property
    def is_unseen(self) -> bool:
        """Hidden, or kept from the table's sight."""
        return openly(self.character) != EVERYONE

    @property
    def as_rival(self) -> Rival:
        return Rival(self.character.name, self.skill.name)


@dataclass(frozen=True)
class Opposition:
    trier: Contestant
    opponent: Contestant
    rule: OpposedTest

    @classmethod
    def between(
        cls, trier: Contestant, opponent: Contestant, major: int = 0, minor: int = 0, set_dv: int | None = None
    ) -> "Opposition":
        rollers = who_rolls(trier.character.is_players, opponent.character.is_players, set_dv)
        bearers = trier.character.bearer(trier.skill), opponent.character.bearer(opponent.skill)
        return cls(
            trier, opponent, OpposedTest(trier.ability, opponent.ability, rollers, major, minor, set_dv, *bearers)
        )

    def on(self, side: Side) -> Contestant:
        if side is TRIER:
            return self.trier
        return self.opponent

    @property
    def rollers(self) -> list[Contestant]:
        """The one who tries comes first."""
        return [self.on(side) for side in self.rule.rollers]


def heading(side: Side, rival: Rival, purpose: Purpose) -> str:
    """The purpose, on the cards of whoever rolls for `side`. It is not theirs if they only oppose it."""
    if side is TRIER or not purpose.words:
        return purpose.heading
    return Rival(rival.name).attempt(purpose)
