"""Where the party is, and what is to be found in its block."""

from dataclasses import dataclass, field

from campaigns.live.caching import cached
from campaigns.live.tokens import rows, rows_but_for_damage
from campaigns.viewer import Viewer
from characters.models import Character, Injury, Retainer
from characters.models.querysets import CharacterQuerySet
from characters.queries.cast import is_dead_or_retired
from cities.models import Block, BlockKind, City, Home, Hook, Neighborhood, Whereabouts
from cities.queries import residents
from cities.queries.residents import Resident
from journal.queries import prose
from wares.queries import stalls
from wares.queries.stalls import Ware

PLACES = rows(Block, BlockKind, Neighborhood, City)
GROUP_READS = PLACES | rows(Whereabouts, Injury) | rows_but_for_damage(Character)
READS = PLACES | rows(Hook) | residents.READS | stalls.READS | prose.READS
"""What it takes to load a `Scene`, and to draw it."""


@dataclass(frozen=True)
class Spot:
    """A block, a neighborhood's streets, the road, or a place outside any city."""

    name: str
    drawing: str
    lies_in: str = ""
    picture_id: int | None = None
    block_id: int | None = None
    neighborhood_id: int | None = None


@dataclass(frozen=True)
class Group:
    """Those of the party who are together."""

    spot: Spot
    names: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Scene:
    """A block as one viewer may know it."""

    block: Block
    residents: list[Resident]
    wares: list[Ware]
    hooks: list[Hook]


@cached(GROUP_READS)
def party_groups(viewer: Viewer) -> list[Group]:
    """The largest comes first. Of two as large, one that is in a block does, since it has more to show."""
    party = Character.objects.filter(campaign=viewer.campaign).party().exclude(is_dead_or_retired(viewer))
    if not viewer.is_gm:
        party = party.filter(hidden=False)
    placed = Whereabouts.objects.filter(character__in=party).order_by("character")
    placed = placed.select_related("character", "neighborhood__city", "block__kind")
    groups: dict[Spot, Group] = {}
    for where in placed.defer("character__damage", "character__dents"):
        spot = _spot(where)
        groups.setdefault(spot, Group(spot)).names.append(where.character.name)
    return sorted(groups.values(), key=lambda group: (-len(group.names), group.spot.block_id is None))


def _spot(where: Whereabouts) -> Spot:
    neighborhood = where.neighborhood
    if where.arrives_on is not None:
        if neighborhood:
            return Spot(f"on the road to {neighborhood.name}", "road", neighborhood.city.name)
        return Spot(where.words, "road")
    if block := where.block:
        return Spot(block.name, block.kind.drawing, str(neighborhood), block.picture_id, block.pk)
    if neighborhood:
        picture_id = neighborhood.picture_id or neighborhood.city.picture_id
        return Spot(neighborhood.name, "city", neighborhood.city.name, picture_id, neighborhood_id=neighborhood.pk)
    if where.crowded:
        return Spot(where.elsewhere, "city")
    return Spot(where.elsewhere, "wilds")


def party_block_id(viewer: Viewer) -> int | None:
    """None unless the party's largest group is in a block."""
    groups = party_groups(viewer)
    if not groups:
        return None
    return groups[0].spot.block_id


@cached(rows(Whereabouts), shared=True)
def _block_ids(viewer: Viewer) -> dict[int, int | None]:
    """By the id of each character who was placed."""
    return dict(Whereabouts.objects.filter(campaign=viewer.campaign).values_list("character", "block"))


@cached(rows(Retainer), shared=True)
def _employer_ids(viewer: Viewer) -> dict[int, int]:
    return dict(Retainer.objects.filter(campaign=viewer.campaign).values_list("character", "employer"))


def block_id_of(viewer: Viewer, character_id: int) -> int | None:
    """A retainer whom nobody has placed is with their employer."""
    block_ids = _block_ids(viewer)
    if character_id in block_ids or not block_ids:
        return block_ids.get(character_id)
    return block_ids.get(_employer_ids(viewer).get(character_id, 0))


def people_of(candidates: CharacterQuerySet, block_id: int | None) -> list[Character]:
    """For the GM's pickers: the living among the candidates whose home is that block."""
    if not block_id:
        return []
    return candidates.filter(pk__in=Home.objects.filter(block=block_id).values("character")).living()


def scene_in(viewer: Viewer, block_id: int) -> Scene | None:
    block = Block.objects.seen_by(viewer).filter(pk=block_id).first()
    if not block:  # It went after it was picked, and that change brings another refresh.
        return None
    return Scene(
        block=block,
        residents=residents.residents_of(viewer, block),
        wares=stalls.wares_of(viewer, block),
        hooks=list(Hook.objects.seen_by(viewer).filter(block=block)),
    )
