"""What goods, weapons, armour and herbs have in common when they are sold."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from campaigns.models import Campaign
from campaigns.viewer import Viewer
from characters.models import Armour, Weapon
from herblore.models import Part
from wares.models import Article, Good
from wares.models.stalls import column_of

AN_OUNCE = 1
"""The herbal has no prices, so this is what a herb costs until a ware says otherwise."""


@dataclass(frozen=True)
class About:
    """The thing whose page tells of an article, and what a buyer would want to know of it."""

    kind: str
    pk: int
    description: str
    figures: str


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


def pieces(article: Article, quantity: Decimal) -> int:
    """How many things so many purchases bring."""
    return math.ceil(quantity) * bundle_of(article)


def counted(article: Article, quantity: Decimal) -> str:
    """What so many purchases bring, like "Rope", "Arrows × 20" or "0.5 oz of Catnip leaves"."""
    if isinstance(article, Part):
        return f"{quantity.normalize():f} oz of {article}"
    return times(str(article), pieces(article, quantity))


def times(name: str, count: int) -> str:
    if count > 1:
        return f"{name} × {count}"
    return name


def about(article: Article) -> About:
    if isinstance(article, Part):
        return About("herb", article.herb_id, article.herb.description, f"a dose is {article.dose.normalize():f} oz")
    if isinstance(article, Good):
        return About("good", article.pk, article.description, figures="")
    return About(column_of(article), article.pk, article.description, article.figures)


def every_article(campaign: Campaign) -> list[Article]:
    return [
        *Weapon.objects.filter(campaign=campaign),
        *Armour.objects.filter(campaign=campaign),
        *Good.objects.filter(campaign=campaign),
        *Part.objects.filter(campaign=campaign).select_related("herb"),
    ]


def called(name: str, among: Sequence[Article]) -> Article | None:
    """Whatever the case and, if nothing has just that name, with or without a plural's s."""
    wanted = name.casefold()
    for spelling in (wanted, f"{wanted}s", wanted.removesuffix("s")):
        for article in among:
            if str(article).casefold() == spelling:
                return article
    return None


def lacks_starter_goods(viewer: Viewer) -> bool:
    """As a campaign does that was made before the starter world had any."""
    return not Good.objects.filter(campaign=viewer.campaign, invented=True).exists()
