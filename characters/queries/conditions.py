"""Conditions in words, and those on a character that a viewer may know of."""

from dataclasses import dataclass

from campaigns.viewer import Viewer
from characters.models import AppliedCondition, Character, Condition
from characters.models.conditions import Lasts, duration
from characters.queries.names import listed
from characters.wording import counted
from rulebook.conditions import NAMED_SKILLS


@dataclass(frozen=True)
class ConditionTag:
    """A condition on someone, as a page shows it."""

    condition_id: int
    name: str
    tone: str
    effect: str
    secret: bool
    lasts: str
    rounds_left: int | None
    ends_on: int | None

    def time_left(self, today: int) -> str:
        if self.rounds_left is not None:
            return f"{counted(self.rounds_left, 'round')} left"
        if self.ends_on is not None:
            return f"{counted(self.ends_on - today, 'day')} left"
        return duration(self.lasts, None)


def tag_of(applied: AppliedCondition) -> ConditionTag:
    condition = applied.condition
    return ConditionTag(
        condition_id=condition.pk,
        name=condition.name,
        tone=tone(condition),
        effect=effect(condition),
        secret=applied.secret or applied.character.hides_conditions,
        lasts=applied.lasts,
        rounds_left=applied.rounds_left,
        ends_on=applied.ends_on,
    )


def tags_for(viewer: Viewer, character: Character) -> list[ConditionTag]:
    """Pass a character whom the viewer can see."""
    tags = [tag_of(applied) for applied in character.condition_list]
    return [tag for tag in tags if viewer.is_gm or not tag.secret]


def tags_by_character(viewer: Viewer, character_ids: list[int]) -> dict[int, list[ConditionTag]]:
    """For the GM, by the character's id, where the characters themselves are not loaded."""
    applied = AppliedCondition.objects.filter(campaign=viewer.campaign, character__in=character_ids).with_effects()
    tags: dict[int, list[ConditionTag]] = {pk: [] for pk in character_ids}
    for row in applied.select_related("character").defer("character__damage", "character__dents"):
        tags[row.character_id].append(tag_of(row))
    return tags


def bearers_of(viewer: Viewer, condition: Condition) -> dict[Character, ConditionTag]:
    """For the GM: who has it, the party first."""
    applied = AppliedCondition.objects.filter(campaign=viewer.campaign, condition=condition).with_effects()
    in_order = applied.select_related("character").order_by("character__is_npc", "pk")
    return {row.character: tag_of(row) for row in in_order}


def tone(condition: Condition) -> str:
    """For its bearer it is "good" or "bad", or else empty, if it is some of each or neither."""
    gains = [-condition.major, -condition.minor, condition.speed, condition.damage, condition.dr]
    helps, hinders = max(gains) > 0, min(gains) < 0
    if helps == hinders:
        return ""
    return "good" if helps else "bad"


def effect(condition: Condition) -> str:
    """Like "Physical tests are a rank harder; speed −2". Empty for one that is only a reminder."""
    parts = []
    tests, steps = _tests_touched(condition), _steps(condition)
    if tests and steps:
        parts.append(f"{tests} are {steps}")
    for figure, change in (("speed", condition.speed), ("damage", condition.damage), ("DR", condition.dr)):
        if change:
            parts.append(f"{figure} {change:+}".replace("-", "−"))
    if condition.knocks_out:
        parts.append("blows stop at unconscious")
    words = "; ".join(parts)
    return words[:1].upper() + words[1:]


def _tests_touched(condition: Condition) -> str:
    """Empty if all the skills that it named have been deleted."""
    if condition.touches != NAMED_SKILLS:
        return condition.get_touches_display()
    if skills := listed(condition.skills.all()):
        return f"{skills} tests"
    return ""


def _steps(condition: Condition) -> str:
    steps = []
    if condition.major:
        steps.append(f"{counted(abs(condition.major), 'rank')} {_direction(condition.major)}")
    if condition.minor:
        steps.append(f"{abs(condition.minor)} {_direction(condition.minor)}")
    return " and ".join(steps)


def _direction(steps: int) -> str:
    return "harder" if steps > 0 else "easier"


def usual_duration(condition: Condition) -> str:
    return duration(Lasts(condition.lasts), condition.length)


def known_to(viewer: Viewer) -> list[Condition]:
    """The campaign's conditions, with all that `effect` reads."""
    return list(Condition.objects.seen_by(viewer).prefetch_related("skills"))


def lacks_starter_conditions(viewer: Viewer) -> bool:
    """As a campaign does that was made before the starter world had any."""
    return not Condition.objects.filter(campaign=viewer.campaign, invented=True).exists()
