"""Where an item or a herb is sold, as its page lists it."""

from dataclasses import dataclass

from campaigns.viewer import Viewer
from characters.models import Armour, Weapon
from cities.models import Block
from herblore.models import Herb
from journal.queries.publicity import public_filter
from wares.models import Good
from wares.queries.outlets import Outlet, where_sold


@dataclass(frozen=True)
class Shops:
    public: list[Outlet]
    secret: list[Outlet]
    """The block is hidden, or sells it under the counter. A player is given none."""


def shops_of(viewer: Viewer, thing: Good | Weapon | Armour | Herb) -> Shops:
    known_blocks = set(
        Block.objects.filter(public_filter(Block), campaign=viewer.campaign).values_list("pk", flat=True)
    )
    shops = Shops([], [])
    for outlet in where_sold(viewer, thing):
        if outlet.block_id in known_blocks and not outlet.ware.secret:
            shops.public.append(outlet)
        else:
            shops.secret.append(outlet)
    return shops
