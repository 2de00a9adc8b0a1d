"""Putting conditions on, for tests of what they then do."""

from campaigns.log.action import acting
from characters.actions import conditions
from characters.models import Condition


def put_on(cast, who, name, secret=None, lasts=None, length=None, **figures):
    """One of the starter's, or with `figures` a new one."""
    with acting(cast.gm.member) as action:
        if figures:
            Condition.objects.create(campaign=action.campaign, name=name, **figures)
        condition = cast.named(Condition, name)
        conditions.apply(action, [cast.character(who)], condition, secret=secret, lasts=lasts, length=length)


def borne(cast, who):
    return [applied.condition.name for applied in cast.character(who).condition_list]


def terms_told(someone):
    """All the working of the last action that this viewer is told, as labels and values."""
    lines = someone.cast.last_event.lines.seen_by(someone.member).order_by("pk")
    return [(term["label"], term["value"]) for line in lines for total in line.working for term in total["terms"]]
