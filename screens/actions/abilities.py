"""The GM gives and takes away abilities. A player is told of those that are their character's own."""

from campaigns.log.action import Action
from characters.models import SpecialAbility
from characters.queries.audiences import privately
from screens.actions.things import editing


def add(action: Action, ability: SpecialAbility) -> None:
    person = ability.character
    if not person:
        editing.add(action, ability)
        return
    editing.require_sound(ability)
    ability.save()
    action.tell("ability", f"{person} gains the ability {ability}.", privately(person), about=[person])


def delete(action: Action, ability: SpecialAbility) -> None:
    person = ability.character
    if not person:
        editing.delete(action, ability)
        return
    action.tell("ability", f"{person} loses the ability {ability}.", privately(person), about=[person])
    ability.delete()
