"""Keeping namesakes apart, without a name, a letter or a refusal that tells players of someone hidden.

Whoever players know has first claim on a name. Anyone else takes a letter after it, and loses that on being revealed
if the name is free by then. A player's draft claims nothing until it is approved.
"""

from campaigns.log.action import GM, Action
from characters.models import Character
from characters.models.querysets import CharacterQuerySet
from characters.queries import names
from rulebook.errors import RuleError

Status = Character.Status
LONGEST_BEFORE_A_LETTER = 66
"""This leaves room in the column for a space and three letters."""


def _others(action: Action, character: Character | None) -> CharacterQuerySet:
    everyone = Character.objects.filter(campaign=action.campaign)
    if character and character.pk:
        return everyone.exclude(pk=character.pk)
    return everyone


def _namesakes(action: Action, character: Character, name: str) -> list[Character]:
    """The others who have this name, in any case. The database ignores accents too, but they tell names apart."""
    alike = _others(action, character).with_name_like(name)
    return [other for other in alike if other.name.casefold() == name.casefold()]


def names_taken(action: Action, starting: str, but: Character | None = None) -> set[str]:
    """For `names.distinct`: every name that this one could clash with, with or without a letter after it."""
    others = _others(action, but).exclude(status=Status.DRAFT).with_name_starting(starting)
    return {name.casefold() for name in others.order_by().values_list("name", flat=True)}


def claim(action: Action, character: Character, name: str) -> None:
    """Give the character this name or, for an NPC that cannot have it, one with a letter. The caller saves it."""
    namesakes = _namesakes(action, character, name)
    character.name = name
    character.plain_name = ""
    if character.status == Status.DRAFT:
        _refuse_any([other for other in namesakes if other.is_public or other.player_id == character.player_id])
        return
    namesakes = [other for other in namesakes if other.status != Status.DRAFT]
    if not namesakes:
        return
    if character.is_npc and (character.hidden or not namesakes[0].hidden):
        _add_letter(action, character)
        return
    _refuse_any([other for other in namesakes if other.is_public])
    for other in namesakes:
        _add_letter(action, other)
        other.save(update_fields=["name", "plain_name"])
        action.tell("people", f"The NPC {other.plain_name} is now {other}, to stay distinct.", GM, about=[other])


def drop_letter(action: Action, character: Character) -> None:
    """For an NPC who has just been revealed. It keeps a letter that players have heard, or that they need."""
    if not character.plain_name or character.alias == character.name:
        return
    namesakes = _namesakes(action, character, character.plain_name)
    if not any(other.is_public or _is_applying(other) for other in namesakes):
        action.tell("people", f"{character} is now plain {character.plain_name}.", GM, about=[character])
        claim(action, character, character.plain_name)
        character.save(update_fields=["name", "plain_name"])


def is_own_name(goon: Character, new_name: str) -> bool:
    """Whether renaming a goon makes someone of them. "Pirate K" to "Pirate" or to "Sailor B" does not."""
    if names.ends_in_a_letter(new_name):
        return False
    return new_name.casefold() not in (goon.name.casefold(), goon.plain_name.casefold(), goon.alias.casefold())


def _is_applying(character: Character) -> bool:
    return character.status == Status.APPLICANT


def _add_letter(action: Action, character: Character) -> None:
    stem = character.name[:LONGEST_BEFORE_A_LETTER]
    character.plain_name = character.name
    character.name = names.distinct(stem, names_taken(action, stem, but=character), action.die, marked=True)


def _refuse_any(namesakes: list[Character]) -> None:
    if namesakes:
        raise RuleError(f"There is already a {namesakes[0]}. Add something to tell them apart.", "name")
