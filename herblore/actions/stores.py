"""Herb stock, and the shelf of preparations."""

from decimal import Decimal

from campaigns.log.action import Action
from characters.actions import purses
from characters.models import Character
from characters.queries.audiences import privately
from herblore.models import Part, Preparation, Stock
from herblore.queries import herbal
from herblore.queries.herbal import Kind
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
    text = f"{character} {'gains' if ounces > 0 else 'loses'} {abs(ounces)} oz of {part}, and has {left}."
    action.tell("herbs", text, privately(character), about=[character])
    if amount and ounces > 0:
        purses.move(action, character, None, amount, f"for {part}")
    elif amount:
        purses.move(action, None, character, amount, f"for {part}")


def take(kind: Kind, doses: int) -> list[Preparation]:
    """Take doses off the shelf, oldest first. Returns them as batches that are not saved."""
    if doses > kind.doses:
        raise RuleError(f"There {'is' if kind.doses == 1 else 'are'} only {kind.doses}.", "doses")
    taken = []
    for batch in kind.batches:
        if count := min(doses, batch.doses):
            doses, batch.doses = doses - count, batch.doses - count
            taken.append(
                Preparation(
                    campaign_id=batch.campaign_id,
                    brewer_id=batch.brewer_id,
                    made_on=batch.made_on,
                    doses=count,
                    **batch.recipe,
                )
            )
            if batch.doses:
                batch.save(update_fields=["doses"])
            else:
                batch.delete()
    return taken


def hand_over(action: Action, giver: Character, kind: Kind, doses: int, taker: Character) -> None:
    if taker == giver:
        raise RuleError("Pick someone else.", "to")
    if not action.is_gm:
        giver.require_may_act(action, "preparation")
    recipe = kind.first
    for batch in take(kind, doses):
        batch.owner = taker
        batch.save()
    for one, did, other in ((giver, "hands", f"to {taker.public_name}"), (taker, "gets", f"from {giver.public_name}")):
        text = f"{one} {did} {doses} dose{'s' * (doses != 1)} of {recipe.label(herbal.knows_lore(one))} {other}."
        action.tell("herbs", text, privately(one), about=[one])
