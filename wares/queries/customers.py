"""Who may buy, and what they hold that a seller might buy back."""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Q

from campaigns.viewer import Viewer
from characters.models import Character, Item, Party
from cities.models import Block
from cities.queries import whereabouts
from herblore.models import Stock
from wares.models import Article, Good
from wares.queries import articles, prices, stalls


def customers(viewer: Viewer) -> list[Character]:
    """The living party and then its retainers. Of those, a player gets their own."""
    of_the_party = Character.objects.open_to(viewer).active().filter(Q(is_npc=False) | Q(service__with_the_party=True))
    living = [character for character in of_the_party.with_stats() if character.in_play]
    return sorted(living, key=lambda character: character.is_npc)


def customers_in(viewer: Viewer, block: Block) -> list[Character]:
    everyone = customers(viewer)
    places = whereabouts.of_each(everyone)
    return [character for character in everyone if (where := places[character.pk]) and where.block_id == block.pk]


@dataclass(frozen=True)
class Holding:
    """A stack of things or a stock of a herb, with what a block would sell it for."""

    row: Item | Stock
    price: int
    bundle: int

    @property
    def key(self) -> str:
        return f"{self.row._meta.model_name}-{self.row.pk}"

    @property
    def held(self) -> Decimal:
        if isinstance(self.row, Stock):
            return self.row.ounces
        return Decimal(self.row.quantity)

    @property
    def is_readied(self) -> bool:
        if isinstance(self.row, Stock) or not self.row.owner:
            return False
        return self.row.thing in (self.row.owner.weapon, self.row.owner.armour)

    def counted(self, quantity: Decimal) -> str:
        if isinstance(self.row, Stock):
            return articles.counted(self.row.part, quantity)
        return articles.times(self.row.label, int(quantity))

    def offer(self, quantity: Decimal) -> int:
        return prices.offer(self.price, quantity, self.bundle)


def holdings(holder: Character | Party, block: Block) -> list[Holding]:
    """What the block does not sell is valued at its own price, and what is no good at all, at nothing."""
    prices_here = {listing.article: listing.price for listing in stalls.listings(block)}
    goods = list(Good.objects.filter(campaign=block.campaign_id))

    def valued(row: Item | Stock, article: Article | None) -> Holding:
        if not article:
            return Holding(row, price=0, bundle=1)
        return Holding(row, prices_here.get(article, articles.list_price(article)), articles.bundle_of(article))

    owner = holder if isinstance(holder, Character) else None
    items = Item.objects.filter(campaign=block.campaign_id, owner=owner).with_things()
    items = items.select_related("owner__weapon", "owner__armour")
    held = [valued(item, item.weapon or item.armour or articles.called(item.name, goods)) for item in items]
    if owner:
        stocks = owner.herb_stock.select_related("part__herb").order_by("pk")
        held += [valued(stock, stock.part) for stock in stocks]
    return held
