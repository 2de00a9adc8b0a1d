"""The starter world's market, and what is sold there."""

from campaigns.viewer import Viewer
from cities.models import Block
from wares.models import PurchaseRequest
from wares.queries import articles, stalls


def market(cast):
    return cast.named(Block, "The Eel Market")


def key(cast, name):
    return articles.key_of(articles.called(name, articles.every_article(cast.campaign)))


def prices(someone, block):
    """What they see for sale there."""
    return {ware.name: ware.price for ware in stalls.wares_of(Viewer(someone.cast.campaign, someone.member), block)}


def ask(cast, name="Rope", quantity=1):
    """Mercedes asks to buy. Returns the arguments of the request's routes."""
    cast.player.do("ask_to_buy", market(cast), ware=key(cast, name), quantity=quantity, buyer=cast.mercedes)
    return cast.mercedes, cast.all(PurchaseRequest).latest("pk")
