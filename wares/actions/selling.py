"""Selling to the party, and buying back from it. What a character buys is as private as their purse."""

from collections.abc import Sequence
from decimal import Decimal

from campaigns.log.action import Action
from campaigns.log.facts import Fact, Happened
from characters.actions import gear, purses
from characters.actions.purses import Holder
from characters.models import Character, Item
from cities.models import Block
from herblore.actions import stores
from herblore.models import Part
from rulebook.errors import RuleError
from wares.models import Article, Good
from wares.queries import articles
from wares.queries.customers import Holding
from wares.queries.prices import Bargain


def sell(
    action: Action,
    block: Block,
    article: Article,
    quantity: Decimal,
    buyer: Holder,
    bargain: Bargain,
    party_pays: bool = False,
) -> None:
    """What the party buys goes to its stash."""
    if isinstance(buyer, Character) and not buyer.in_play:
        raise RuleError(f"{buyer} is {buyer.why_cannot_act()}, and can buy nothing.", "buyer")
    payer = action.campaign.party if party_pays else buyer
    _deliver(action, buyer, article, quantity)
    _charge(action, payer, bargain.agreed)

    deal = f"buys {articles.counted(article, quantity)}{_at(block)} for {_price_in_words(action, bargain)}"
    if payer == buyer:
        bought = purses.fact(Happened.BOUGHT, buyer, bargain.agreed, str(article))
        _tell(action, buyer, block, f"{deal}, and has {action.coins(buyer.purse)}", [bought])
        return
    _tell(action, buyer, block, f"{deal}, from the party's purse")
    if bargain.agreed:  # Everyone is told of the party's purse, so this does not name the ware.
        paid = purses.fact(Happened.BOUGHT, payer, bargain.agreed)
        purses.tell(action, payer, f"pays {action.coins(bargain.agreed)}", f"for {purses.public_name(buyer)}", [paid])


def buy_back(
    action: Action, block: Block, seller: Holder, holding: Holding, quantity: Decimal, price: int | None
) -> None:
    """With no price, the block pays its usual share."""
    row, what = holding.row, holding.counted(quantity)
    if quantity > holding.held:
        raise RuleError(f"{purses.subject(seller)} has only {holding.counted(holding.held)}.", "quantity")
    if isinstance(row, Item) and quantity % 1:
        raise RuleError("Only herbs go by parts of an ounce. Type a whole number.", "quantity")
    offer = holding.offer(quantity)
    if price is None and not offer:
        raise RuleError(f"{what} would fetch less than a bronze. Sell more of it, or type a price.", "amount")
    bargain = Bargain(listed=offer, agreed=offer if price is None else price)

    if isinstance(row, Item):
        gear.take(action, row, int(quantity))
    else:
        stores.change_stock(action, row.character, row.part, -quantity)
    purses.change(action, seller, bargain.agreed)
    deal = f"sells {what}{_at(block)} for {_price_in_words(action, bargain)}"
    sold = purses.fact(Happened.SOLD, seller, bargain.agreed)
    _tell(action, seller, block, f"{deal}, and has {action.coins(seller.purse)}", [sold])


def _deliver(action: Action, buyer: Holder, article: Article, quantity: Decimal) -> None:
    if not isinstance(article, Part):
        thing = article.name if isinstance(article, Good) else article
        gear.add(action, gear.owner_of(buyer), thing, articles.pieces(article, quantity))
    elif isinstance(buyer, Character):
        stores.change_stock(action, buyer, article, quantity)
    else:
        raise RuleError("The stash keeps no herbs. Sell them to someone, from the party's purse.", "buyer")


def _charge(action: Action, payer: Holder, bronze: int) -> None:
    if bronze > payer.purse:
        other_way = "pay from the party's purse" if isinstance(payer, Character) else "have someone pay for it"
        lack = f"has {action.coins(payer.purse)}, which is {action.coins(bronze - payer.purse)} short"
        raise RuleError(f"{purses.subject(payer)} {lack}. Haggle, sell fewer, or {other_way}.", "buyer")
    purses.change(action, payer, -bronze)


def _at(block: Block) -> str:
    """Players read these lines, and may not know the block."""
    if block.is_known:
        return f" at {block}"
    return ""


def _price_in_words(action: Action, bargain: Bargain) -> str:
    words = action.coins(bargain.agreed) if bargain.agreed else "nothing"
    if bargain.listed and bargain.agreed != bargain.listed:
        words += f", haggled from {action.coins(bargain.listed)}"
    return words


def _tell(action: Action, holder: Holder, block: Block, did: str, facts: Sequence[Fact] = ()) -> None:
    action.tell(
        "money", f"{purses.subject(holder)} {did}.", purses.audience(holder), about=[holder, block], facts=facts
    )
