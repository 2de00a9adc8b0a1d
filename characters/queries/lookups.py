"""Lookups that also authorise: what the viewer may not use is a 404.

What someone else may just have dealt with, such as a called test, is refused in words instead.
"""

from django.shortcuts import get_object_or_404

from campaigns.viewer import Viewer
from characters.models import Activity, Call, Character, HeldTally, Injury, Item, Party, Skill
from rulebook.errors import RuleError


def character(viewer: Viewer, pk: int) -> Character:
    return get_object_or_404(Character.objects.open_to(viewer).with_stats(), pk=pk)


def holder(viewer: Viewer, pk: int | None) -> Character | Party:
    """A character or, with no id, the party."""
    if pk is None:
        return viewer.campaign.party
    return character(viewer, pk)


def skill(viewer: Viewer, pk: int) -> Skill:
    return get_object_or_404(Skill, campaign=viewer.campaign, pk=pk)


def activity(viewer: Viewer, pk: int) -> Activity:
    return get_object_or_404(Activity, pk=pk, character__in=Character.objects.open_to(viewer))


def living_party(viewer: Viewer) -> list[int]:
    """Who is ticked to begin with, in a form about the whole party."""
    return [member.pk for member in Character.objects.open_to(viewer).party().living()]


def able_party(viewer: Viewer) -> list[int]:
    """The same, in a form that asks them to do something."""
    return [member.pk for member in Character.objects.open_to(viewer).party().living() if member.may_act]


def in_play(viewer: Viewer, pk: int) -> Character:
    found = character(viewer, pk)
    if not found.in_play:
        raise RuleError(f"{found} is not in play.")
    return found


def item(holder: Character | Party, pk: int) -> Item:
    owner = holder if isinstance(holder, Character) else None
    found = Item.objects.filter(campaign_id=holder.campaign_id, owner=owner, pk=pk).first()
    if not found:
        raise RuleError("That is no longer there.")
    return found


def injury(character: Character, pk: int) -> Injury:
    found = character.injuries.filter(pk=pk).first()
    if not found:
        raise RuleError("That injury has already healed.")
    return found


def call(character: Character, pk: int) -> Call:
    found = character.calls.filter(pk=pk).first()
    if not found:
        raise RuleError("That test has already been answered or withdrawn.")
    return found


def held_tally(character: Character, pk: int) -> HeldTally:
    found = HeldTally.objects.filter(character=character, pk=pk).first()
    if not found:
        raise RuleError("That tally has already been settled.")
    return found
