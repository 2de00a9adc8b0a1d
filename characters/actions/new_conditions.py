"""Making a condition up in play. It joins the world data, where it can be edited like any other."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError

from characters.models import Condition, Skill
from rulebook.conditions import NAMED_SKILLS
from rulebook.errors import RuleError


def make_up(condition: Condition, skills: Iterable[Skill]) -> Condition:
    """Save an unsaved one. The line that tells of putting it on is all that the log needs."""
    try:
        condition.validate_constraints()
    except ValidationError:
        raise RuleError("There is a condition of that name. Tap it above, or pick another name.", "name") from None
    condition.save()
    if condition.touches == NAMED_SKILLS:
        condition.skills.set(skills)
    return condition
