"""Who lives where, as far as the viewer may know."""

from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.live.tokens import rows, rows_but_for_damage
from campaigns.viewer import Viewer
from characters.crests import Crest
from characters.models import Character, Injury
from characters.queries.cast import is_dead_or_retired
from cities.models import Block, City, Home, Neighborhood

READS = rows(Home, Injury, Block, Neighborhood, City) | rows_but_for_damage(Character)
"""What `residents_of` reads. Injuries tell who is dead."""


@dataclass(frozen=True)
class Resident:
    pk: int
    """The character's."""
    block_id: int
    name: str
    calling: str
    crest: Crest
    is_hidden: bool
    alias: str
    """Only while they are hidden."""
    home_is_secret: bool

    @property
    def is_secret(self) -> bool:
        """Whether players miss them among the block's people."""
        return self.is_hidden or self.home_is_secret


def homes_seen_by(viewer: Viewer) -> QuerySet[Home]:
    """For a player, those that are not secret, of people whom they know, in blocks that they know."""
    homes = Home.objects.filter(campaign=viewer.campaign)
    if viewer.is_gm:
        return homes
    return homes.filter(
        secret=False, character__in=Character.objects.known_to(viewer), block__in=Block.objects.seen_by(viewer)
    )


def home_of(viewer: Viewer, character: Character) -> Home | None:
    place = ["block__kind", "block__neighborhood__city"]
    return homes_seen_by(viewer).filter(character=character).select_related(*place).first()


def home_names(viewer: Viewer, characters: list[Character]) -> dict[int, str]:
    """The name of each one's block, by their id."""
    return dict(homes_seen_by(viewer).filter(character__in=characters).values_list("character", "block__name"))


def residents_of(viewer: Viewer, block: Block) -> list[Resident]:
    """In the order that they came. The dead and the retired keep their home, but are not to be met there."""
    present = Character.objects.filter(campaign=viewer.campaign).active().exclude(is_dead_or_retired(viewer))
    homes = homes_seen_by(viewer).filter(block=block.pk, character__in=present)
    return [
        _as_resident(home) for home in homes.select_related("character").defer("character__damage", "character__dents")
    ]


def _as_resident(home: Home) -> Resident:
    person = home.character
    return Resident(
        pk=person.pk,
        block_id=home.block_id,
        name=person.name,
        calling=person.calling,
        crest=person.crest,
        is_hidden=person.hidden,
        alias=person.alias if person.hidden else "",
        home_is_secret=home.secret,
    )
