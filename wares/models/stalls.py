"""What kinds of block sell, how one block differs, and what players have asked to buy."""

from typing import Any

from django.db import models

from campaigns.models import DayField, GameRow
from characters.models import Armour, Character, Weapon
from cities.models import Block, BlockKind
from herblore.models import Part, ounces_field
from wares.models.goods import Good

Article = Good | Weapon | Armour | Part
"""Anything that can be sold."""

ARTICLE_COLUMNS: dict[str, type[Article]] = {"good": Good, "weapon": Weapon, "armour": Armour, "part": Part}


def column_of(article: Article) -> str:
    return str(article._meta.model_name)


def naming(article: Article) -> dict[str, Any]:
    """The values that make a `NamesAnArticle` row name this one, or that find the rows which do."""
    return {column_of(article): article}


def _exactly_one_article() -> models.Q:
    condition = models.Q()
    for column in ARTICLE_COLUMNS:
        condition |= models.Q(**{f"{other}__isnull": other != column for other in ARTICLE_COLUMNS})
    return condition


def _each_article_once_in(seller: str) -> list[models.BaseConstraint]:
    return [
        models.UniqueConstraint(fields=[seller, column], name=f"{seller}_sells_{column}_once")
        for column in ARTICLE_COLUMNS
    ]


class NamesAnArticle(GameRow):
    """Exactly one of the four links is set. The row goes when its article is deleted."""

    RELATED = ("good", "weapon", "armour", "part__herb")
    """For `select_related`, so that `article` and its name cost no query."""

    good = models.ForeignKey(Good, models.CASCADE, null=True, blank=True, related_name="+")
    weapon = models.ForeignKey(Weapon, models.CASCADE, null=True, blank=True, related_name="+")
    armour = models.ForeignKey(Armour, models.CASCADE, null=True, blank=True, related_name="+")
    part = models.ForeignKey(Part, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        abstract = True
        ordering = ["pk"]
        constraints = [models.CheckConstraint(condition=_exactly_one_article(), name="%(class)s_names_one_article")]

    @property
    def article(self) -> Article:
        article = self.good or self.weapon or self.armour or self.part
        assert article
        return article


class KindWare(NamesAnArticle):
    """What every block of a kind sells, unless the block says otherwise."""

    kind = models.ForeignKey(BlockKind, models.CASCADE, related_name="+")
    price = models.PositiveIntegerField(null=True, blank=True, help_text="Empty follows the article's own price.")
    secret = models.BooleanField(default=False)

    class Meta(NamesAnArticle.Meta):
        verbose_name = "default ware"
        constraints = [*NamesAnArticle.Meta.constraints, *_each_article_once_in("kind")]

    def __str__(self) -> str:
        return f"{self.article}, a ware of every {self.kind}"


class BlockWare(NamesAnArticle):
    """One way in which a block differs from its kind: it adds a ware, changes one or drops one."""

    block = models.ForeignKey(Block, models.CASCADE, related_name="+")
    price = models.PositiveIntegerField(null=True, blank=True, help_text="Empty follows the kind, or the article.")
    secret = models.BooleanField(null=True, blank=True, help_text="Empty follows the kind.")
    dropped = models.BooleanField(default=False)

    class Meta(NamesAnArticle.Meta):
        verbose_name = "ware"
        constraints = [*NamesAnArticle.Meta.constraints, *_each_article_once_in("block")]

    def __str__(self) -> str:
        return f"{self.article}, a ware of {self.block}"


class PurchaseRequestQuerySet(models.QuerySet["PurchaseRequest"]):
    def waiting(self) -> "PurchaseRequestQuerySet":
        return self.filter(answered_on=None)

    def with_articles(self) -> "PurchaseRequestQuerySet":
        return self.select_related(*NamesAnArticle.RELATED)


class PurchaseRequest(NamesAnArticle):
    """A player has asked to buy something. Once the GM answers, it stays for the day to show them the answer."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    block = models.ForeignKey(Block, models.CASCADE, related_name="+")
    quantity = ounces_field(help_text="Ounces of a herb, or else a whole number.")
    price = models.PositiveIntegerField(help_text="Of one, as the player saw it.")
    answered_on = DayField(null=True, blank=True, default=None)
    paid = models.PositiveIntegerField(null=True, blank=True, default=None, help_text="Empty unless it was sold.")

    objects = PurchaseRequestQuerySet.as_manager()

    class Meta(NamesAnArticle.Meta):
        verbose_name = "request to buy"
        verbose_name_plural = "requests to buy"
        constraints = [
            *NamesAnArticle.Meta.constraints,
            models.CheckConstraint(condition=models.Q(quantity__gt=0), name="a_request_is_for_something"),
        ]

    def __str__(self) -> str:
        return f"{self.character}'s request to buy {self.article}"
