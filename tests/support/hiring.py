"""Finding and hiring retainers."""

from collections import Counter

from campaigns.log.action import acting
from characters.actions import retainers
from characters.models import Squad, Weapon


def hire(cast, *skills):
    with acting(cast.gm.member) as action:
        character = retainers.bring(action, cast.mercedes, Counter(map(cast.skill, skills)), is_follower=False)
        retainers.hire(action, cast.mercedes, [character.service])
    return character


def search(cast, kind, days, skill="Sailor"):
    return {"search": kind, "days": days, "descriptor": "mental", "skill": cast.skill(skill)}


def recruits(cast, **values):
    """What the form for a new squad sends."""
    usual = {"name": "Pirate", "count": 3, "rank": "Apprentice", "terms": "hireling"}
    return usual | {"weapon": cast.named(Weapon, "Cutlass")} | values


def raise_squad(cast, **values):
    cast.gm.do("raise_squad", **recruits(cast, **values))
    return cast.all(Squad).latest("pk")


def take_on(cast, who, employer, terms="hireling"):
    return cast.gm.do("enter_service", who=who, employer=employer, terms=terms)
