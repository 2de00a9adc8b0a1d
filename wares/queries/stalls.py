"""What a block sells, and at what price. A block follows its kind, and a kind follows each article's own price."""

from dataclasses import dataclass
from typing import Any

from campaigns.live.tokens import rows
from campaigns.viewer import Viewer
from characters.models import Armour, Weapon
from cities.models import Block, BlockKind
from herblore.models import Herb, Part
from wares.models import Article, BlockWare, Good, KindWare
from wares.queries import articles

READS = rows(KindWare, BlockWare, Good, Weapon, Armour, Part, Herb)

Seller = Block | BlockKind


@dataclass(frozen=True)
class Ware:
    """A tile's plain values."""

    key: str
    name: str
    price: int
    bundle: int
    by_the_ounce: bool
    secret: bool


@dataclass(frozen=True)
class Listing:
    """An article on a seller's list, with the rows that put it there. On a kind's list, `own` is always None."""

    article: Article
    default: KindWare | None = None
    own: BlockWare | None = None

    @property
    def key(self) -> str:
        return articles.key_of(self.article)

    @property
    def default_price(self) -> int:
        if self.default and self.default.price is not None:
            return self.default.price
        return articles.list_price(self.article)

    @property
    def price(self) -> int:
        if self.own and self.own.price is not None:
            return self.own.price
        return self.default_price

    @property
    def is_secret_by_default(self) -> bool:
        return self.default is not None and self.default.secret

    @property
    def secret(self) -> bool:
        if articles.is_secret(self.article):
            return True
        if self.own and self.own.secret is not None:
            return self.own.secret
        return self.is_secret_by_default

    @property
    def is_sold(self) -> bool:
        if self.own:
            return not self.own.dropped
        return self.default is not None

    def is_offered_to(self, viewer: Viewer) -> bool:
        return self.is_sold and (viewer.is_gm or not self.secret)

    @property
    def ware(self) -> Ware:
        return Ware(
            key=self.key,
            name=str(self.article),
            price=self.price,
            bundle=articles.bundle_of(self.article),
            by_the_ounce=isinstance(self.article, Part),
            secret=self.secret,
        )


def wares_of(viewer: Viewer, block: Block) -> list[Ware]:
    """What this viewer sees for sale in a block that they may see. It takes two queries."""
    return [listing.ware for listing in on_sale(viewer, block)]


def on_sale(viewer: Viewer, seller: Seller) -> list[Listing]:
    return [listing for listing in listings(seller) if listing.is_offered_to(viewer)]


def listings(seller: Seller) -> list[Listing]:
    """With the secret and the dropped. What only this block sells comes first, and then its kind's wares."""
    if isinstance(seller, BlockKind):
        return [Listing(article, row) for article, row in _by_article(KindWare, kind=seller).items()]
    defaults = _by_article(KindWare, kind=seller.kind_id)
    own = _by_article(BlockWare, block=seller)
    in_order = [article for article in own if article not in defaults] + list(defaults)
    return [Listing(article, defaults.get(article), own.get(article)) for article in in_order]


def listing_of(seller: Seller, article: Article) -> Listing:
    """Even if the seller has never sold it."""
    for listing in listings(seller):
        if listing.article == article:
            return listing
    return Listing(article)


def listed_under(key: str, among: list[Listing]) -> Listing | None:
    return next((listing for listing in among if listing.key == key), None)


def _by_article(model: Any, **seller: object) -> dict[Article, Any]:
    return {row.article: row for row in model.objects.filter(**seller).select_related(*model.RELATED)}
