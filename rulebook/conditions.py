"""⚖ A condition makes some of its bearer's tests easier or harder, and may change their speed, damage or DR."""

from collections.abc import Iterable
from dataclasses import dataclass

from rulebook.skill_tests import Modifier

ALL_TESTS = "all"
NAMED_SKILLS = "skills"
SECRET_LABEL = "the GM's modifier"


@dataclass(frozen=True)
class SkillInUse:
    """What a condition needs to know of a skill."""

    name: str
    aptitude: str
    descriptors: tuple[str, ...] = ()


@dataclass(frozen=True)
class Condition:
    """As in a `Modifier`, positive steps make a test harder. The other figures are added to the bearer's own."""

    name: str
    on: str = ALL_TESTS
    """`ALL_TESTS`, an aptitude, a descriptor, or `NAMED_SKILLS` for those in `skills`."""
    skills: tuple[str, ...] = ()
    major: int = 0
    minor: int = 0
    speed: int = 0
    damage: int = 0
    dr: int = 0
    secret: bool = False
    knocks_out: bool = False
    """The bearer's blows stop at unconscious."""

    def touches(self, skill: SkillInUse) -> bool:
        if self.on == NAMED_SKILLS:
            return skill.name in self.skills
        return self.on in (ALL_TESTS, skill.aptitude, *skill.descriptors)


def touching(conditions: Iterable[Condition], skill: SkillInUse | None) -> list[Condition]:
    """Those that count in a test of this skill. The same one counts once."""
    if skill is None:
        return []
    by_name = {condition.name: condition for condition in conditions}
    return [condition for condition in by_name.values() if condition.touches(skill)]


def modifiers(
    own: Iterable[Condition],
    skill: SkillInUse | None,
    opponents: Iterable[Condition] = (),
    opponents_skill: SkillInUse | None = None,
    *,
    opponent: str = "opponent",
    for_gm: bool = False,
) -> list[Modifier]:
    """What conditions do to a roll: the roller's, and the other way round those of the opponent whose rank sets the DV.

    Except for the GM, the secret ones are added up under one label, which tells neither whose they are nor how many.

    >>> footpad = SkillInUse("Footpad", "dexterity", ("physical",))
    >>> drunk, cursed = Condition("Drunk", minor=1), Condition("Cursed", major=1, secret=True)
    >>> [(one.label, one.major, one.minor) for one in modifiers([cursed], footpad, [drunk], footpad)]
    [('opponent: Drunk', 0, -1), ("the GM's modifier", 1, 0)]
    """
    found = []
    for condition in touching(own, skill):
        found.append((condition, Modifier(condition.name, condition.major, condition.minor)))
    for condition in touching(opponents, opponents_skill):
        found.append((condition, Modifier(f"{opponent}: {condition.name}", -condition.major, -condition.minor)))

    labelled = [modifier for condition, modifier in found if for_gm or not condition.secret]
    if not for_gm:
        labelled.append(_as_one([modifier for condition, modifier in found if condition.secret]))
    return [modifier for modifier in labelled if modifier.major or modifier.minor]


def _as_one(secrets: list[Modifier]) -> Modifier:
    return Modifier(SECRET_LABEL, sum(secret.major for secret in secrets), sum(secret.minor for secret in secrets))
