"""Finding and hiring retainers."""

from collections import Counter

from campaigns.log.action import acting
from characters.actions import retainers


def hire(cast, *skills):
    with acting(cast.gm.member) as action:
        character = retainers.bring(action, cast.mercedes, Counter(map(cast.skill, skills)), is_follower=False)
        retainers.hire(action, cast.mercedes, [character.service])
    return character


def search(cast, kind, days, skill="Sailor"):
    return {"search": kind, "days": days, "descriptor": "mental", "skill": cast.skill(skill)}
