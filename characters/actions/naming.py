"""Keeping namesakes apart, without a name, a letter or a refusal that tells players of someone hidden.

Whoever players know has first claim on a name. Anyone else takes a letter after it, and loses that on being revealed
if the name is free by then. A player's draft claims nothing until it is approved.
"""

from campaigns.log.action import GM, Action
from characters.models import Character
from characters.queries import names
from rulebook.errors import RuleError

Status = Character.Status


def _others(action: Action, character: Character | None) -> list[Character]:
    rows = Character.objects.filter(campaign=action.campaign).only("name", "plain_name", "hidden", "status", "player")
    return [other for other in rows if other != character]


def _taken(others: list[Character]) -> set[str]:
    return {other.name.casefold() for other in others if other.status != Status.DRAFT}


def names_taken(action: Action) -> set[str]:
    return _taken(_others(action, None))


def claim(action: Action, character: Character, name: str) -> None:
    """Give the character this name or, for an NPC that cannot have it, one with a letter. The caller saves it."""
    others = _others(action, character)
    namesakes = [other for other in others if other.name.casefold() == name.casefold()]
    character.name, character.plain_name = name, ""
    if character.status == Status.DRAFT:
        _refuse_any([other for other in namesakes if _is_public(other) or other.player_id == character.player_id])
        return
    namesakes = [other for other in namesakes if other.status != Status.DRAFT]
    if not namesakes:
        return
    if character.is_npc and (character.hidden or not namesakes[0].hidden):
        _add_letter(action, character, _taken(others))
        return
    _refuse_any([other for other in namesakes if _is_public(other)])
    for other in namesakes:
        _add_letter(action, other, _taken(others))
        other.save(update_fields=["name", "plain_name"])
        action.tell("people", f"The NPC {other.plain_name} is now {other}, to stay distinct.", GM, about=[other])


def drop_letter(action: Action, character: Character) -> None:
    """For an NPC who has just been revealed. It keeps a letter that players have heard, or that they need."""
    if not character.plain_name or character.alias == character.name:
        return
    known = {other.name.casefold() for other in _others(action, character) if _is_public(other) or _is_applying(other)}
    if character.plain_name.casefold() not in known:
        action.tell("people", f"{character} is now plain {character.plain_name}.", GM, about=[character])
        claim(action, character, character.plain_name)
        character.save(update_fields=["name", "plain_name"])


def _is_public(character: Character) -> bool:
    return not character.hidden and character.status in (Status.ACTIVE, Status.RETIRED)


def _is_applying(character: Character) -> bool:
    return character.status == Status.APPLICANT


def _add_letter(action: Action, character: Character, taken: set[str]) -> None:
    character.plain_name = character.name
    character.name = names.distinct(character.name[:66], taken, action.die, marked=True)


def _refuse_any(namesakes: list[Character]) -> None:
    if namesakes:
        raise RuleError(f"There is already a {namesakes[0]}. Add something to tell them apart.", "name")
