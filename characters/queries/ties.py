"""Ties and memberships, as far as the viewer may know them.

A player knows of one only if it is public and they know both of its ends. They also know their own characters'
memberships, which stand on their sheets. A retainer is an NPC, and keeps a secret one from them.
"""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.text.alphabet import NameOrder
from campaigns.viewer import Viewer
from characters.crests import Crest
from characters.models import Character, Faction, Tie

MEMBER_OF = "is a member of"
MOST_MEMBERS = 100
"""On a faction's page. A campaign may have thousands of NPCs, and the generator gives most of them a faction."""


@dataclass(frozen=True)
class End:
    """A person or a faction, at one end of a bond."""

    kind: str
    pk: int
    name: str
    crest: Crest
    is_public: bool

    @classmethod
    def of(cls, row: Character | Faction) -> "End":
        if isinstance(row, Faction):
            crest = Crest.of_name(row.name).with_picture(row.picture_id, row.campaign_id)
            return cls("faction", row.pk, row.name, crest, not row.secret)
        return cls("character", row.pk, row.name, row.crest, row.is_public)


@dataclass(frozen=True)
class Bond:
    """A tie or a membership, on the page of one of its ends. It reads: `person`, `words`, `target`."""

    person: End
    words: str
    target: End
    is_secret: bool
    far_end: End
    """Whichever of the two the page is not about."""
    tie_id: int | None = None
    """None for a membership."""

    @property
    def is_seen_by_players(self) -> bool:
        """By those who can open the page."""
        return not self.is_secret and self.far_end.is_public


@dataclass(frozen=True)
class FactionPeople:
    bonds: list[Bond]
    members_left_out: int


def factions_known_to(viewer: Viewer) -> QuerySet[Faction]:
    """Players know a secret faction if one of their characters belongs to it."""
    factions = Faction.objects.filter(campaign=viewer.campaign)
    if viewer.is_gm:
        return factions
    own = Character.memberships.through.objects.filter(character__player=viewer.member, character__is_npc=False)
    return factions.filter(Q(secret=False) | Q(pk__in=own.values("faction"))).defer("gm_notes")


def factions_on_the_sheet(viewer: Viewer, character_id: int, is_npc: bool) -> QuerySet[Faction]:
    """Pass only someone whose sheet the viewer may read."""
    if is_npc and not viewer.is_gm:
        return Faction.objects.filter(public_members=character_id, secret=False)
    return Faction.objects.filter(members=character_id)


def bonds_of(viewer: Viewer, character: Character) -> list[Bond]:
    """Their memberships, their ties, and other people's ties to them."""
    memberships = _memberships(viewer).filter(character=character).order_by(NameOrder("faction__name"))
    ties = _ties(viewer).filter(Q(character=character) | Q(other=character))
    return [*(_of_membership(row, character) for row in memberships), *(_of_tie(tie, character) for tie in ties)]


def people_of(viewer: Viewer, faction: Faction) -> FactionPeople:
    """Its members, the public ones first, and those who have a tie to it."""
    memberships = _memberships(viewer).filter(faction=faction)
    listed = memberships.order_by("-is_public", "character__hidden", NameOrder("character__name"))[:MOST_MEMBERS]
    members = [_of_membership(row, faction) for row in listed]
    tied = [_of_tie(tie, faction) for tie in _ties(viewer).filter(faction=faction)]
    return FactionPeople([*members, *tied], members_left_out=memberships.count() - len(members))


def _ties(viewer: Viewer) -> QuerySet[Tie]:
    ties = Tie.objects.filter(campaign=viewer.campaign).select_related("character", "other", "faction")
    if viewer.is_gm:
        return ties
    known = Character.objects.known_to(viewer)
    is_to_someone_known = Q(other__in=known) | Q(faction__in=factions_known_to(viewer))
    return ties.filter(is_to_someone_known, secret=False, character__in=known)


def _memberships(viewer: Viewer) -> QuerySet[Any]:
    public = Character.public_memberships.through.objects.filter(
        character=OuterRef("character"), faction=OuterRef("faction")
    )
    rows = Character.memberships.through.objects.filter(
        character__in=Character.objects.known_to(viewer), faction__in=factions_known_to(viewer)
    )
    marked = rows.annotate(is_public=Exists(public)).select_related("character", "faction")
    if viewer.is_gm:
        return marked
    return marked.filter(Q(is_public=True) | Q(character__player=viewer.member, character__is_npc=False))


def _of_tie(tie: Tie, page_of: Character | Faction) -> Bond:
    far_end = tie.target if tie.character == page_of else tie.character
    return Bond(End.of(tie.character), tie.words, End.of(tie.target), tie.secret, End.of(far_end), tie.pk)


def _of_membership(row: Any, page_of: Character | Faction) -> Bond:
    far_end = row.faction if row.character == page_of else row.character
    return Bond(End.of(row.character), MEMBER_OF, End.of(row.faction), not row.is_public, End.of(far_end))
