"""Giving abilities in tests."""

from characters.models import Condition, SpecialAbility


def give(cast, owner, name="Trick", kind="character", **values):
    """Through the GM's form. Skills and the condition go by name."""
    for column in {"skill", "opposing_skill"} & values.keys():
        values[column] = cast.skill(values[column])
    if "condition" in values:
        values["condition"] = cast.named(Condition, values["condition"])
    cast.gm.do("add_ability", kind, owner, name=name, **values)
    return cast.all(SpecialAbility).latest("pk")
