"""Ties between people and to factions, and memberships. Each is public or secret."""

from campaigns.log.action import EVERYONE, GM, Action, Audience
from characters.models import Character, Faction, Tie
from characters.queries.audiences import openly, privately
from characters.queries.ties import MEMBER_OF
from rulebook.errors import RuleError


def _audience(secret: bool, *ends: Character | Faction) -> Audience:
    """Players hear only of what is public, between ends that they all know."""
    if not secret and all(_is_in_the_open(end) for end in ends):
        return EVERYONE
    return GM


def _is_in_the_open(end: Character | Faction) -> bool:
    if isinstance(end, Faction):
        return not end.secret
    return openly(end) == EVERYONE


def _tell_of(action: Action, tie: Tie) -> None:
    text = tie.sentence
    if tie.secret:
        text = f"In secret: {text}"
    else:
        action.mark_as_reveal()
    ends = [tie.character, tie.target]
    action.tell("people", text, _audience(tie.secret, *ends), about=ends)


def _require_new(tie: Tie) -> None:
    alike = tie.character.ties.filter(other=tie.other, faction=tie.faction).exclude(pk=tie.pk)
    if any(other.words.casefold() == tie.words.casefold() for other in alike):
        raise RuleError(f"That tie is there already: {tie.sentence}", "words")


def add(action: Action, character: Character, words: str, target: Character | Faction, secret: bool) -> Tie:
    if target == character:
        raise RuleError("Pick someone else, or a faction.", "other")
    tie = Tie(campaign=action.campaign, character=character, words=words, secret=secret)
    if isinstance(target, Faction):
        tie.faction = target
    else:
        tie.other = target
    _require_new(tie)
    tie.save()
    _tell_of(action, tie)
    return tie


def reword(action: Action, tie: Tie, words: str) -> None:
    if tie.words == words:
        raise RuleError("Nothing was changed.")
    tie.words = words
    _require_new(tie)
    tie.save(update_fields=["words"])
    _tell_of(action, tie)


def set_secret(action: Action, tie: Tie, secret: bool) -> None:
    if tie.secret == secret:
        raise RuleError(f"That tie is already {'secret' if secret else 'public'}.")
    tie.secret = secret
    tie.save(update_fields=["secret"])
    _tell_of(action, tie)


def remove(action: Action, tie: Tie) -> None:
    action.tell("people", f"No longer so: {tie.sentence}", GM, about=[tie.character, tie.target])
    tie.delete()


def join(action: Action, character: Character, faction: Faction, secret: bool) -> None:
    if character.memberships.contains(faction):
        raise RuleError(f"{character} is already a member of {faction}.", "faction")
    character.memberships.add(faction)
    if not secret:
        character.public_memberships.add(faction)
    _tell_of_membership(action, character, faction, secret)


def leave(action: Action, character: Character, faction: Faction) -> None:
    _require_member(character, faction)
    character.memberships.remove(faction)
    character.public_memberships.remove(faction)
    action.tell("people", f"{character} leaves {faction}.", privately(character), about=[character, faction])


def set_membership_secret(action: Action, character: Character, faction: Faction, secret: bool) -> None:
    _require_member(character, faction)
    if character.public_memberships.contains(faction) != secret:
        raise RuleError(f"That membership is already {'secret' if secret else 'public'}.")
    if secret:
        character.public_memberships.remove(faction)
    else:
        character.public_memberships.add(faction)
    _tell_of_membership(action, character, faction, secret)


def _require_member(character: Character, faction: Faction) -> None:
    if not character.memberships.contains(faction):
        raise RuleError(f"{character} is no longer a member of {faction}.")


def _tell_of_membership(action: Action, character: Character, faction: Faction, secret: bool) -> None:
    """Their own player always knows, since it stands on the sheet."""
    text = f"{character} {MEMBER_OF} {faction}."
    if secret:
        text = f"In secret: {text}"
    else:
        action.mark_as_reveal()
    audience = _audience(secret, character, faction)
    if audience == GM:
        audience = privately(character)
    action.tell("people", text, audience, about=[character, faction])
