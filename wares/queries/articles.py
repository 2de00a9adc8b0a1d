"""What goods, weapons, armour and herbs have in common when they are sold."""

import math
from decimal import Decimal

from herblore.models import Part
from wares.models import Article, Good
from wares.models.stalls import column_of

AN_OUNCE = 1
"""The herbal has no prices, so this is what a herb costs until a ware says otherwise."""


def key_of(article: Article) -> str:
    """Names it in a form or an address, like "good-12"."""
    return f"{column_of(article)}-{article.pk}"


def list_price(article: Article) -> int:
    if isinstance(article, Part):
        return AN_OUNCE
    return article.price


def bundle_of(article: Article) -> int:
    if isinstance(article, Good):
        return article.bundle
    return 1


def is_secret(article: Article) -> bool:
    return isinstance(article, Good) and article.secret


def counted(article: Article, quantity: Decimal) -> str:
    """What so many purchases bring, like "Rope", "Arrows × 20" or "0.5 oz of Catnip leaves"."""
    if isinstance(article, Part):
        return f"{quantity.normalize():f} oz of {article}"
    count = int(quantity) * bundle_of(article)
    if count > 1:
        return f"{article} × {count}"
    return str(article)


def cost(price: int, quantity: Decimal) -> int:
    """A part of a bronze goes to the seller."""
    return math.ceil(price * quantity)
