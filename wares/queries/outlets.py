"""Where a thing is sold."""

from dataclasses import dataclass

from django.db.models import Q

from campaigns.live.tokens import rows
from campaigns.viewer import Viewer
from characters.models import Armour, Weapon
from cities.models import Block, BlockKind, City, Neighborhood
from herblore.models import Herb
from wares.models import Article, BlockWare, Good, KindWare
from wares.models.stalls import naming
from wares.queries import stalls
from wares.queries.stalls import Listing, Ware

READS = stalls.READS | rows(Block, BlockKind, Neighborhood, City)


@dataclass(frozen=True)
class Outlet:
    block_id: int
    block: str
    place: str
    """Its neighborhood and city."""
    ware: Ware


def where_sold(viewer: Viewer, thing: Good | Weapon | Armour | Herb) -> list[Outlet]:
    """In the blocks that the viewer knows, cheapest first. A herb has an outlet for each of its parts."""
    wanted: list[Article]
    if isinstance(thing, Herb):
        wanted, named = list(thing.parts.all()), Q(part__herb=thing)
    else:
        wanted, named = [thing], Q(**naming(thing))
    defaults = {
        (row.kind_id, row.article): row for row in KindWare.objects.filter(named).select_related(*KindWare.RELATED)
    }
    own = {
        (row.block_id, row.article): row for row in BlockWare.objects.filter(named).select_related(*BlockWare.RELATED)
    }
    may_sell_it = Q(kind__in=[kind_id for kind_id, _ in defaults]) | Q(pk__in=[block_id for block_id, _ in own])

    outlets = []
    for block in Block.objects.seen_by(viewer).filter(may_sell_it):
        for article in wanted:
            listing = Listing(article, defaults.get((block.kind_id, article)), own.get((block.pk, article)))
            if listing.is_offered_to(viewer):
                outlets.append(Outlet(block.pk, block.name, str(block.neighborhood), listing.ware))
    return sorted(outlets, key=lambda outlet: outlet.ware.price)
