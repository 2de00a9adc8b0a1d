"""Changing what a block sells, or what every block of a kind does. Only the GM is told."""

from campaigns.log.action import Action
from cities.models import Block, BlockKind
from rulebook.errors import RuleError
from wares.models import Article, BlockWare, Good, KindWare
from wares.models.stalls import naming
from wares.queries import articles, stalls
from wares.queries.stalls import Listing, Seller

MOST_WARES = 200
"""Past this, a block or a kind takes no more."""


def make_good(action: Action, name: str, price: int | None, secret: bool) -> Good:
    """One that is made for under the counter is itself a secret, so that no player finds it by its name."""
    if price is None:
        raise RuleError(f"“{name}” is new. Type its price.", "price")
    return Good.objects.create(campaign=action.campaign, name=name, price=price, secret=secret)


def add(action: Action, seller: Seller, article: Article, price: int | None = None, secret: bool = False) -> None:
    """With no price it follows the default. If it is sold there already, this changes it."""
    listing = stalls.listing_of(seller, article)
    if price is None:
        price = listing.price
    secret = secret or listing.secret
    if listing.is_sold:
        if (price, secret) == (listing.price, listing.secret):
            raise RuleError(f"{_subject(seller)} already sells {article} for {action.coins(price)}.", "name")
        change(action, seller, listing, price, secret)
        return
    _require_room(seller)
    _store(action, seller, listing, price, secret)
    how = ", under the counter" if secret else ""
    _tell(action, seller, f"{_subject(seller)} now sells {article} for {action.coins(price)}{how}.")


def change(action: Action, seller: Seller, listing: Listing, price: int, secret: bool) -> None:
    article = listing.article
    sentences = []
    if price != listing.price:
        sentences.append(f"{article} now costs {action.coins(price)}{_scope(seller)}.")
        sentences.append(f"It was {action.coins(listing.price)}.")
    if secret and not listing.secret:
        sentences.append(f"{article} is now under the counter{_scope(seller)}.")
    if listing.secret and not secret:
        sentences.append(f"{article} is now on open sale{_scope(seller)}.")
    if not sentences:
        raise RuleError("That is how it is already.", "price")
    if isinstance(article, Good) and article.secret and not secret:
        article.secret = False
        article.save(update_fields=["secret"])
    _store(action, seller, listing, price, secret)
    _tell(action, seller, " ".join(sentences))


def drop(action: Action, seller: Seller, listing: Listing) -> None:
    if isinstance(seller, BlockKind):
        _drop_default(seller, listing)
    elif listing.default:
        row = _own_row(action, seller, listing)
        row.dropped = True
        row.save()
    elif listing.own:
        listing.own.delete()
    _tell(action, seller, f"{_subject(seller)} no longer sells {listing.article}.")


def _drop_default(kind: BlockKind, listing: Listing) -> None:
    """A block that has its own price goes on selling it, and if it was under the counter it stays there."""
    assert listing.default
    own_rows = BlockWare.objects.filter(block__kind=kind, **naming(listing.article))
    own_rows.filter(dropped=True).delete()
    own_rows.filter(secret=None).update(secret=listing.default.secret)
    own_rows.filter(price=None).update(price=listing.default.price)
    listing.default.delete()


def restore(action: Action, block: Block, listing: Listing) -> None:
    """Sell one ware as the block's kind does."""
    if not (listing.own and listing.default):
        raise RuleError(f"{listing.article} is already as in any {block.kind}.")
    listing.own.delete()
    price = action.coins(listing.default_price)
    _tell(action, block, f"{block} sells {listing.article} for {price}, like any {block.kind}.")


def restore_all(action: Action, block: Block) -> None:
    deleted, _ = BlockWare.objects.filter(block=block).delete()
    if not deleted:
        raise RuleError(f"{block} already sells what any {block.kind} does.")
    _tell(action, block, f"{block} sells what any {block.kind} does, and nothing else.")


def _store(action: Action, seller: Seller, listing: Listing, price: int, secret: bool) -> None:
    """Only what differs from the default is kept, so that the rest goes on following it."""
    if isinstance(seller, BlockKind):
        default = listing.default or KindWare(campaign=action.campaign, kind=seller, **naming(listing.article))
        default.price = None if price == articles.list_price(listing.article) else price
        default.secret = secret
        default.save()
        return
    row = _own_row(action, seller, listing)
    row.price = None if price == listing.default_price else price
    row.secret = secret if secret or listing.is_secret_by_default else None  # A secret outlasts a change of kind.
    row.dropped = False
    if not listing.default or row.price is not None or secret != listing.is_secret_by_default:
        row.save()
    elif row.pk:
        row.delete()


def _own_row(action: Action, block: Block, listing: Listing) -> BlockWare:
    return listing.own or BlockWare(campaign=action.campaign, block=block, **naming(listing.article))


def _require_room(seller: Seller) -> None:
    if sum(listing.is_sold for listing in stalls.listings(seller)) >= MOST_WARES:
        raise RuleError(f"{_subject(seller)} sells {MOST_WARES} wares, which is the most. Drop one first.", "name")


def _subject(seller: Seller) -> str:
    if isinstance(seller, BlockKind):
        return f"The usual {seller}"
    return seller.name


def _scope(seller: Seller) -> str:
    if isinstance(seller, BlockKind):
        return f" in the usual {seller}"
    return ""


def _tell(action: Action, seller: Seller, text: str) -> None:
    action.tell("city", text, about=[seller])
