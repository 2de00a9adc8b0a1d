"""Putting conditions on, for tests."""

from characters.models import Condition


def put_on(cast, name, *who, **values):
    return cast.gm.do("apply_condition", condition=cast.named(Condition, name), who=list(who), **values)


def had_by(character):
    return [applied.condition.name for applied in character.condition_list]
