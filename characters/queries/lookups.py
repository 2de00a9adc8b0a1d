"""Lookups that also authorise: what the viewer may not use is a 404."""

from django.shortcuts import get_object_or_404

from campaigns.viewer import Viewer
from characters.models import Character, Item, Party, Skill
from rulebook.errors import RuleError


def character(viewer: Viewer, pk: int) -> Character:
    return get_object_or_404(Character.objects.open_to(viewer).with_stats(), pk=pk)


def holder(viewer: Viewer, pk: int | None) -> Character | Party:
    return viewer.campaign.party if pk is None else character(viewer, pk)


def skill(viewer: Viewer, pk: int) -> Skill:
    return get_object_or_404(Skill, campaign=viewer.campaign, pk=pk)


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
