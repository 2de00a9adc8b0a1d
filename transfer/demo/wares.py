"""The party goes shopping at The Eel Market. Saltmarket's other blocks follow their kinds."""

from decimal import Decimal

from campaigns.log.action import acting
from campaigns.models import Member
from characters.models import Character
from cities.actions import entering
from cities.models import Block
from transfer.demo.cast import named
from wares.actions import asking, stocking
from wares.queries import articles, stalls

OWN_WARES = {"Smoked eel": None, "Auger": 4, "Cutlass": None, "Leather": None, "Saltwort stems": 2}
"""With the market's price, where it has its own."""
NOT_SOLD = ("Backpack", "Blanket", "Sack", "Sling stones", "Tinderbox", "Travelling clothes", "Waterskin")


def add_wares(gm: Member) -> None:
    market = named(gm, Block, "The Eel Market")
    by_name = {str(article): article for article in articles.every_article(gm.campaign)}
    with acting(gm) as action:
        for listing in stalls.listings(market):
            if str(listing.article) in NOT_SOLD:
                stocking.drop(action, market, listing)
        for name, price in OWN_WARES.items():
            stocking.add(action, market, by_name[name], price)
        forgery = stocking.make_good(action, "Forged harbour pass", 30, secret=True)
        stocking.add(action, market, forgery)
    with acting(gm) as action:
        entering.enter(action, list(Character.objects.filter(campaign=gm.campaign).party().with_stats()), market)
    mercedes = named(gm, Character, "Mercedes")
    assert mercedes.player
    with acting(mercedes.player) as action:
        asking.ask(action, mercedes, market, stalls.listing_of(market, by_name["Rope"]), Decimal(2))
