"""Conditions that last for the next roll. Whatever rolls a skill calls `after_roll`, once its blows are worked out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db import models

from campaigns.log.action import GM, Action
from characters.actions import conditions
from characters.models import AppliedCondition, Character, Skill
from characters.models.conditions import Lasts


@dataclass(frozen=True)
class Part:
    """Someone's part in a roll."""

    character: Character
    skill: Skill | None
    """None unless they roll, or their rank sets the DV."""
    may_strike: bool = False
    may_be_hit: bool = False


def after_roll(
    action: Action, parts: Iterable[Part], secret: bool = False, also_about: Sequence[models.Model] = ()
) -> list[Character]:
    """End those that the roll touched, and return who lost one.

    A `secret` roll leaves on those that players can see, since a tag that vanished would give it away.
    """
    spent = []
    for applied in dict.fromkeys(applied for part in parts for applied in _touched(part)):
        if secret and conditions.who_is_told(applied) != GM:
            _tell_that_it_stays(action, applied)
        else:
            spent.append(applied)
    conditions.end(action, spent, also_about=also_about)
    return [applied.character for applied in spent]


def _touched(part: Part) -> list[AppliedCondition]:
    skill = part.skill.in_use() if part.skill else None
    for_one_roll = [applied for applied in part.character.condition_list if applied.lasts == Lasts.ROLL]
    return [applied for applied in for_one_roll if applied.as_rule().enters(skill, part.may_strike, part.may_be_hit)]


def _tell_that_it_stays(action: Action, applied: AppliedCondition) -> None:
    text = f"{applied.character} stays {applied.condition}, so as not to give the roll away. Take it off when you like."
    action.tell("condition", text, GM, about=[applied.character])
