"""Requests to buy, as the GM and the players who made them see them.

Nothing cancels a request but a person. Whatever has changed since it was made is worked out here, and told to the GM.
"""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Q

from campaigns.live.caching import cached
from campaigns.live.tokens import rows, rows_but_for_damage
from campaigns.viewer import Viewer
from characters.crests import Crest
from characters.models import Character
from characters.queries import stats
from cities.models import Block, City, Neighborhood, Whereabouts
from cities.queries import whereabouts
from rulebook.errors import RuleError
from wares.models import PurchaseRequest
from wares.models.stalls import PurchaseRequestQuerySet
from wares.queries import articles, prices, stalls
from wares.queries.stalls import Listing

READS = stalls.READS | stats.READS.for_anyone() | rows(PurchaseRequest, Block, Neighborhood, City, Whereabouts)
MOST_WAITING = 5
"""For each character."""
ANSWERS_SHOWN = 2


@dataclass(frozen=True)
class ToAnswer:
    """For the GM."""

    pk: int
    character_id: int
    buyer: str
    crest: Crest
    what: str
    block: str
    price: int
    quantity: Decimal
    total: int
    changes: list[str]
    """Sentences on what is no longer as it was when they asked."""
    is_in_play: bool
    short_by: int


@dataclass(frozen=True)
class Asked:
    """For the player who asked."""

    pk: int
    character_id: int
    buyer: str
    what: str
    total: int
    is_answered: bool
    paid: int | None


def waiting_request(character: Character, pk: int) -> PurchaseRequest:
    found = PurchaseRequest.objects.waiting().with_articles().filter(character=character, pk=pk).first()
    if not found:
        raise RuleError("That request has already been answered or withdrawn.")
    found.character = character
    return found


def price_of(request: PurchaseRequest, listing: Listing) -> int:
    """Of one. Nobody pays more than they were shown, nor more than the block now asks."""
    if listing.is_sold:
        return min(request.price, listing.price)
    return request.price


def public_words(request: PurchaseRequest) -> str:
    """What was asked for, unless it has since become a secret."""
    if articles.is_secret(request.article):
        return "something that is no longer on offer"
    return articles.counted(request.article, request.quantity)


def to_answer(viewer: Viewer) -> list[ToAnswer]:
    if _players_who_asked(viewer):
        return _to_answer(viewer)
    return []


def asked_by(viewer: Viewer) -> list[Asked]:
    """A player's waiting requests, and today's last answers for as long as they stay in the block."""
    if viewer.member.pk in _players_who_asked(viewer):
        return _asked_by(viewer)
    return []


@cached(rows(PurchaseRequest) | rows_but_for_damage(Character), shared=True)
def _players_who_asked(viewer: Viewer) -> set[int | None]:
    """A first look, so that a wound does not have every screen look for requests again."""
    if not PurchaseRequest.exists_in(viewer.campaign):
        return set()
    return set(_current(viewer).values_list("character__player", flat=True))


def _current(viewer: Viewer) -> PurchaseRequestQuerySet:
    return PurchaseRequest.objects.filter(Q(answered_on=None) | Q(answered_on=viewer.today), campaign=viewer.campaign)


@cached(READS)
def _to_answer(viewer: Viewer) -> list[ToAnswer]:
    waiting = list(_current(viewer).waiting().with_articles().select_related("block"))
    buyers = _buyers(viewer, waiting)
    places = whereabouts.of_each(list(buyers.values()))
    lists = {block: stalls.listings(block) for block in {request.block for request in waiting}}
    found = []
    for request in waiting:
        if buyer := buyers.get(request.character_id):  # They may have been deleted since the requests were read.
            key = articles.key_of(request.article)
            listing = stalls.listed_under(key, lists[request.block]) or Listing(request.article)
            price = price_of(request, listing)
            total = prices.cost(price, request.quantity)
            shown = ToAnswer(
                pk=request.pk,
                character_id=buyer.pk,
                buyer=buyer.name,
                crest=buyer.crest,
                what=articles.counted(request.article, request.quantity),
                block=request.block.name,
                price=price,
                quantity=request.quantity,
                total=total,
                changes=_changes(viewer, request, buyer, listing, places[buyer.pk]),
                is_in_play=buyer.in_play,
                short_by=max(0, total - buyer.purse),
            )
            found.append(shown)
    return found


def _changes(
    viewer: Viewer, request: PurchaseRequest, buyer: Character, listing: Listing, where: Whereabouts | None
) -> list[str]:
    changes = []
    if reason := buyer.why_cannot_act():
        changes.append(f"{buyer} is {reason}.")
    if not _is_still_there(request, where):
        changes.append(f"{buyer} has left.")
    if not listing.is_sold:
        changes.append("It is no longer sold there.")
    elif listing.secret:
        changes.append("It is now under the counter.")
    if listing.is_sold and listing.price != request.price:
        changes.append(f"The price has gone from {viewer.coins(request.price)} to {viewer.coins(listing.price)}.")
    return changes


@cached(READS)
def _asked_by(viewer: Viewer) -> list[Asked]:
    own = list(_current(viewer).filter(character__player=viewer.member).with_articles())
    buyers = _buyers(viewer, own)
    own = [request for request in own if request.character_id in buyers]
    places = whereabouts.of_each(list(buyers.values()))
    waiting = [request for request in own if request.answered_on is None]
    answered = [
        request for request in own if request not in waiting and _is_still_there(request, places[request.character_id])
    ]
    return [
        Asked(
            pk=request.pk,
            character_id=request.character_id,
            buyer=buyers[request.character_id].name,
            what=public_words(request),
            total=prices.cost(request.price, request.quantity),
            is_answered=request.answered_on is not None,
            paid=request.paid,
        )
        for request in [*answered[-ANSWERS_SHOWN:], *waiting]
    ]


def _buyers(viewer: Viewer, requests: list[PurchaseRequest]) -> dict[int, Character]:
    if not requests:
        return {}
    return stats.characters_with_stats(viewer, tuple(sorted({request.character_id for request in requests})))


def _is_still_there(request: PurchaseRequest, where: Whereabouts | None) -> bool:
    return where is not None and where.block_id == request.block_id
