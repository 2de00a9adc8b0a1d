"""Herb stock, and the shelf of preparations."""

from decimal import Decimal

from django.template.defaultfilters import pluralize

from campaigns.log.action import Action
from campaigns.log.facts import Happened
from characters.actions import purses
from characters.models import Character
from characters.queries.audiences import privately
from herblore.models import Part, Preparation, Stock
from herblore.queries import herbal
from herblore.queries.shelves import Supply
from rulebook.errors import RuleError

MOST_OUNCES = 100_000


def change_stock(action: Action, character: Character, part: Part, ounces: Decimal) -> Decimal:
    """Add to a stock or take from it, without a word in the log. Returns what is left."""
    stock = Stock.objects.filter(character=character, part=part).first()
    stock = stock or Stock(campaign=action.campaign, character=character, part=part, ounces=Decimal(0))
    if not 0 <= stock.ounces + ounces <= MOST_OUNCES:
        raise RuleError(f"{character} has {stock.ounces} oz, and a stock holds 0 to {MOST_OUNCES:,}.", "ounces")
    stock.ounces += ounces
    if stock.ounces:
        stock.save()
    elif stock.pk:
        stock.delete()
    return stock.ounces


def grant(action: Action, character: Character, part: Part, ounces: Decimal, amount: int | None) -> None:
    """Give or sell herbs or, with negative ounces, take them away or buy them. Money goes the other way."""
    left = change_stock(action, character, part, ounces)
    if ounces > 0:
        _tell(action, character, f"{character} gains {ounces} oz of {part}, and has {left}.")
        if amount:
            purses.move(
                action,
                character,
                None,
                amount,
                f"for {part}",
                purses.fact(Happened.BOUGHT, character, amount, str(part)),
            )
    else:
        _tell(action, character, f"{character} loses {abs(ounces)} oz of {part}, and has {left}.")
        if amount:
            purses.move(action, None, character, amount, f"for {part}", purses.fact(Happened.SOLD, character, amount))


def take(supply: Supply, doses: int) -> list[Preparation]:
    """Take doses off the shelf, oldest first. Returns them as batches that are not saved."""
    if doses > supply.doses:
        raise RuleError(f"There {pluralize(supply.doses, 'is,are')} only {supply.doses}.", "doses")
    taken = []
    for batch in supply.batches:
        if count := min(doses, batch.doses):
            taken.append(_take_from(batch, count))
            doses -= count
    return taken


def _take_from(batch: Preparation, doses: int) -> Preparation:
    batch.doses -= doses
    if batch.doses:
        batch.save(update_fields=["doses"])
    else:
        batch.delete()
    return Preparation(
        campaign_id=batch.campaign_id, brewer_id=batch.brewer_id, made_on=batch.made_on, doses=doses, **batch.recipe
    )


def hand_over(action: Action, supply: Supply, doses: int, taker: Character) -> None:
    """The GM may do it for an owner who cannot act."""
    recipe = supply.oldest
    giver = recipe.owner
    if taker == giver:
        raise RuleError("Pick someone else.", "to")
    if not action.is_gm:
        giver.require_may_act(action, "preparation")
    for batch in take(supply, doses):
        batch.owner = taker
        batch.save()

    def as_known_to(character: Character) -> str:
        return f"{doses} dose{pluralize(doses)} of {recipe.label(herbal.knows_lore(character))}"

    _tell(action, giver, f"{giver} hands {as_known_to(giver)} to {taker.public_name}.")
    _tell(action, taker, f"{taker} gets {as_known_to(taker)} from {giver.public_name}.")


def _tell(action: Action, character: Character, text: str) -> None:
    action.tell("herbs", text, privately(character), about=[character])
