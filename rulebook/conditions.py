"""⚖ A condition makes some of its bearer's tests easier or harder, and may change their speed, damage or DR."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rulebook.health import Body
from rulebook.pyramid import Pyramid
from rulebook.skill_tests import Modifier
from rulebook.working import SECRET_LABEL, SECRET_MARK, Sum, Term

ALL_TESTS = "all"
NAMED_SKILLS = "skills"
STOPS = ": the blow stops at unconscious"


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

    @property
    def changes_blows(self) -> bool:
        return bool(self.damage or self.dr or self.knocks_out)

    def enters(self, skill: SkillInUse | None, may_strike: bool = False, may_be_hit: bool = False) -> bool:
        """Whether a roll touches it, by its bearer's skill or by a blow that is at stake. That spends "next roll"."""
        if may_strike and (self.damage or self.knocks_out):
            return True
        if may_be_hit and self.dr:
            return True
        if self.changes_blows and not (self.major or self.minor):
            return False
        return skill is not None and self.touches(skill)

    def labels(self, wording: str = "{}") -> tuple[str, str]:
        """A term's `label` and `gm_label`."""
        if self.secret:
            return SECRET_LABEL, wording.format(f"{self.name} {SECRET_MARK}")
        return wording.format(self.name), ""


@dataclass(frozen=True)
class Bearer:
    """Someone's conditions, and the skill that they bring to a roll."""

    conditions: tuple[Condition, ...] = ()
    skill: SkillInUse | None = None

    def in_secret(self) -> "Bearer":
        """For someone whose conditions must not be named to players."""
        return replace(self, conditions=tuple(replace(condition, secret=True) for condition in self.conditions))

    @property
    def distinct(self) -> list[Condition]:
        """The same one counts once."""
        return list({condition.name: condition for condition in self.conditions}.values())

    @property
    def changes_blows(self) -> bool:
        return any(condition.changes_blows for condition in self.conditions)

    def steps(self, to_gm: bool) -> list[Modifier]:
        """What their own conditions do to the roll, for where there is no DV to show it in."""
        return shown(modifiers(self), to_gm)

    def speed_terms(self, speed: int) -> list[Term]:
        return _changes(speed, [(condition, condition.speed) for condition in self.distinct])

    def damage_terms(self, damage: int) -> list[Term]:
        return _changes(damage, [(condition, condition.damage) for condition in self.distinct])

    def dr_terms(self, dr: int) -> list[Term]:
        return _changes(dr, [(condition, condition.dr) for condition in self.distinct])

    def stop_terms(self) -> list[Term]:
        """If their blows stop at unconscious. The term is 0 until `stopped` weighs the blow against its victim."""
        for condition in self.distinct:
            if condition.knocks_out:
                label, gm_label = condition.labels("{}" + STOPS)
                return [Term(label, 0, gm_label=gm_label)]
        return []


UNAFFECTED = Bearer()


def modifiers(roller: Bearer, opponent: Bearer = UNAFFECTED) -> list[Modifier]:
    """What conditions do to a roll: the roller's, and the other way round those of the opponent whose rank sets the DV.

    Every roll of a skill gets them from here.

    >>> footpad = SkillInUse("Footpad", "dexterity", ("physical",))
    >>> drunk, cursed = Condition("Drunk", minor=1), Condition("Cursed", major=1, secret=True)
    >>> [(step.label, step.effect) for step in modifiers(Bearer((cursed,), footpad), Bearer((drunk,), footpad))]
    [("the GM's modifier", '1 rank harder'), ('opponent: Drunk', '1 point easier')]
    """
    found = []
    for bearer, sign, wording in ((roller, 1, "{}"), (opponent, -1, "opponent: {}")):
        for condition in bearer.distinct:
            if (condition.major or condition.minor) and condition.enters(bearer.skill):
                label, gm_label = condition.labels(wording)
                found.append(Modifier(label, sign * condition.major, sign * condition.minor, gm_label=gm_label))
    return found


def shown(found: Sequence[Modifier], to_gm: bool) -> list[Modifier]:
    """As `Sum.shown`, for a roll that has no DV yet."""
    if to_gm:
        return [Modifier(step.gm_label or step.label, step.major, step.minor) for step in found]
    public = [step for step in found if not step.gm_label]
    secrets = [step for step in found if step.gm_label]
    as_one = Modifier(SECRET_LABEL, sum(step.major for step in secrets), sum(step.minor for step in secrets))
    if as_one.major or as_one.minor:
        return [*public, as_one]
    return public


def _changes(base: int, changes: Iterable[tuple[Condition, int]]) -> list[Term]:
    """The terms to add to a figure, which never falls below 0."""
    terms = []
    for condition, change in changes:
        if change:
            label, gm_label = condition.labels()
            terms.append(Term(label, change, gm_label=gm_label))
    total = base + sum(term.value for term in terms)
    if total < 0:
        terms.append(Term("never below 0", -total, ruling=True))
    return terms


def stopped(blow: Sum, victim: Body, pyramid: Pyramid | None = None) -> Sum:
    """A blow as it lands, if its striker's blows stop at unconscious. The top of a `pyramid` stops it anyway.

    As with the house rule for a felling blow, it does not spare someone who has been felled already.

    >>> stop = Bearer((Condition("Restraint", knocks_out=True),)).stop_terms()
    >>> stopped(Sum("Damage", (Term("Maul", 6), *stop)), Body(full_health=2, max_injuries=2, health=2)).value
    4
    """
    stops = [term for term in blow.terms if (term.gm_label or term.label).endswith(STOPS)]
    if not stops:
        return blow
    plain = Sum(blow.label, tuple(term for term in blow.terms if term not in stops))
    if pyramid or victim.injuries >= victim.max_injuries or blow.is_overridden:
        return plain
    spared = plain.value - victim.damage_until(victim.max_injuries)
    if spared <= 0:
        return plain
    return plain.plus([replace(stops[0], value=-spared)])
