"""A player asks to buy, and the GM answers."""

from decimal import Decimal

from campaigns.log.action import Action
from characters.models import Character
from characters.queries.audiences import privately
from cities.models import Block
from cities.queries import whereabouts
from rulebook.errors import RuleError
from wares.actions import selling
from wares.models import PurchaseRequest
from wares.models.stalls import naming
from wares.queries import prices
from wares.queries.prices import Bargain
from wares.queries.requests import MOST_WAITING, public_words
from wares.queries.stalls import Listing


def ask(action: Action, buyer: Character, block: Block, listing: Listing, quantity: Decimal) -> None:
    """Asking again for the same ware takes the place of the first request, so a tap meant for that one is refused."""
    buyer.require_may_act(action, "buyer", consequence="cannot buy")
    if not whereabouts.is_in(buyer, block):
        raise RuleError(f"{buyer} is not at {block}. Ask the GM to take you there.", "buyer")
    own = PurchaseRequest.objects.filter(character=buyer)
    own.filter(answered_on__lt=action.today).delete()
    own.waiting().filter(block=block, **naming(listing.article)).delete()
    if own.waiting().count() >= MOST_WAITING:
        raise RuleError(f"{buyer} has {MOST_WAITING} requests waiting. Withdraw one, or wait for the GM.", "buyer")
    request = PurchaseRequest.objects.create(
        campaign=action.campaign,
        character=buyer,
        block=block,
        quantity=quantity,
        price=listing.price,
        **naming(listing.article),
    )
    total = action.coins(prices.cost(listing.price, quantity))
    _tell(action, buyer, f"{buyer} asks to buy {public_words(request)} for {total}.")


def withdraw(action: Action, request: PurchaseRequest) -> None:
    _tell(action, request.character, f"{request.character} no longer asks for {public_words(request)}.")
    request.delete()


def settle(action: Action, request: PurchaseRequest, bargain: Bargain, party_pays: bool) -> None:
    """The GM may, even if the buyer has left or the ware is no longer offered."""
    selling.sell(action, request.block, request.article, request.quantity, request.character, bargain, party_pays)
    _answer(action, request, paid=bargain.agreed)


def decline(action: Action, request: PurchaseRequest) -> None:
    _answer(action, request, paid=None)
    _tell(action, request.character, f"No sale: {request.character} does not get {public_words(request)}.")


def _answer(action: Action, request: PurchaseRequest, paid: int | None) -> None:
    request.answered_on, request.paid = action.today, paid
    request.save(update_fields=["answered_on", "paid"])


def _tell(action: Action, buyer: Character, text: str) -> None:
    action.tell("gear", text, privately(buyer), about=[buyer])
