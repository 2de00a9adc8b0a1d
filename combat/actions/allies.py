"""Players know those who fight beside them by name.

An ally's alias becomes their name. They stay hidden, so their page, portrait and conditions are as secret as before.
"""

from collections.abc import Iterable

from campaigns.log.action import GM, Action
from combat.models import Fighter
from rulebook.clash import Side


def _owes_a_name(fighter: Fighter) -> bool:
    """Whoever is in a bout keeps the alias that they were billed under."""
    character = fighter.character
    if fighter.side != Side.PARTY or fighter.keeps_alias or fighter.loses_at:
        return False
    return character.hidden and character.alias not in (character.name, character.plain_name or character.name)


def introduce(action: Action, in_sight: Iterable[Fighter]) -> list[Fighter]:
    """Name the allies among these, and return them. The caller then tells namesakes apart."""
    allies = [fighter for fighter in in_sight if _owes_a_name(fighter)]
    for ally in allies:
        character = ally.character
        action.mark_as_reveal()
        text = f"The players now know {character} by name, in place of “{character.public_name}”."
        action.tell("people", text, GM, about=[character])
        character.alias = character.plain_name or character.name  # A letter might hint at a namesake who is unseen.
        character.save(update_fields=["alias"])
    return allies
