"""The demo's conditions: one that everyone can see, and one that only the GM knows of."""

from campaigns.log.action import acting
from campaigns.models import Member
from characters.actions import conditions
from characters.models import Character, Condition, Skill
from characters.models.conditions import Lasts
from rulebook.conditions import NAMED_SKILLS
from transfer.demo.cast import named


def add_conditions(gm: Member) -> None:
    with acting(gm) as action:
        hoarse = _on_skills(gm, "Hoarse", "A night of shouting over the surf.", "Beast-Speaker", "Mountebank")
        conditions.apply(action, [named(gm, Character, "Tamsin")], hoarse, lasts=Lasts.DAYS, length=4)
    with acting(gm) as action:
        haunted = _on_skills(gm, "Haunted", "Someone whispers whenever it is quiet.", "Ascetic", secret=True)
        conditions.apply(action, [named(gm, Character, "Kenji")], haunted)


def _on_skills(gm: Member, name: str, description: str, *skills: str, secret: bool = False) -> Condition:
    condition = Condition.objects.create(
        campaign=gm.campaign, name=name, description=description, touches=NAMED_SKILLS, minor=2, secret=secret
    )
    condition.skills.set(named(gm, Skill, skill) for skill in skills)
    return condition
