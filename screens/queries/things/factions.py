"""What a viewer may know of a faction, besides its people."""

from dataclasses import dataclass

from django.db.models import Q

from campaigns.viewer import Viewer
from characters.models import Character, Faction, Skill, SpecialAbility
from cities.models import Neighborhood


@dataclass(frozen=True)
class HeldGround:
    neighborhood_id: int
    name: str
    city_id: int
    city: str
    chapter: str
    is_public: bool


def ground_of(viewer: Viewer, faction: Faction) -> list[HeldGround]:
    held = Neighborhood.objects.seen_by(viewer).filter(faction=faction)
    return [
        HeldGround(
            neighborhood_id=place.pk,
            name=place.name,
            city_id=place.city_id,
            city=place.city.name,
            chapter=place.chapter,
            is_public=place.revealed and place.city.revealed and not faction.secret,
        )
        for place in held
        if place.shows_its_faction_to(viewer)
    ]


def miracles_of(viewer: Viewer, faction: Faction) -> list[SpecialAbility]:
    """As on the sheet, a player reads them if one of their characters is a Thaumaturge of this faith."""
    thaumaturges = Character.objects.open_to(viewer).filter(
        memberships=faction, tracks__skill__role=Skill.Role.THAUMATURGE, tracks__notches__gt=0
    )
    if viewer.is_gm or thaumaturges.filter(Q(is_npc=False) | Q(public_memberships=faction)).exists():
        return list(faction.miracles.with_rules())
    return []
