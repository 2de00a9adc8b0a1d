"""Money. No purse goes below zero."""

from campaigns.log.action import EVERYONE, Action, Audience
from characters.models import Character, Party
from characters.queries.audiences import privately
from rulebook.errors import RuleError
from rulebook.money import MOST_BRONZE

Holder = Character | Party


def audience(holder: Holder) -> Audience:
    return privately(holder) if isinstance(holder, Character) else EVERYONE


def public_name(holder: Holder) -> str:
    return holder.public_name if isinstance(holder, Character) else str(holder)


def change(action: Action, holder: Holder, bronze: int) -> None:
    """Add to a purse or take from it, without a word in the log."""
    if holder.purse + bronze < 0:
        has, short = action.coins(holder.purse), action.coins(-bronze - holder.purse)
        raise RuleError(f"The purse of {holder} holds {has}, which is {short} short. Add money to it first.", "amount")
    if holder.purse + bronze > MOST_BRONZE:
        raise RuleError(f"A purse holds at most {action.coins(MOST_BRONZE)}.", "amount")
    holder.purse += bronze
    holder.save(update_fields=["purse"])


def tell(action: Action, holder: Holder, did: str, reason: str = "") -> None:
    name = "The party" if isinstance(holder, Party) else holder.name
    text = f"{name} {did}{f' ({reason})' if reason else ''}, and has {action.coins(holder.purse)}."
    action.tell("money", text, audience(holder), about=[holder])


def move(action: Action, payer: Holder | None, payee: Holder | None, bronze: int, reason: str = "") -> None:
    """Move money between two purses, or between one and the world. Each side is told only of its own purse."""
    if not bronze:
        raise RuleError("Type an amount of at least 1 bronze.", "amount")
    if payer == payee:
        raise RuleError("Pick another purse.", "other")
    if payer:
        change(action, payer, -bronze)
        tell(action, payer, f"pays {action.coins(bronze)}" + (f" to {public_name(payee)}" if payee else ""), reason)
    if payee:
        change(action, payee, bronze)
        source = f" from {public_name(payer)}" if payer else ""
        tell(action, payee, f"receives {action.coins(bronze)}{source}", reason)


def split(action: Action, sharers: list[Character], bronze: int, from_party: bool) -> None:
    """Equal shares. What cannot be shared goes to the party's purse, so that every coin is accounted for."""
    share, remainder = divmod(bronze, len(sharers))
    if not share:
        raise RuleError(f"{action.coins(bronze)} does not give each of {len(sharers)} a bronze.", "amount")
    party = action.campaign.party
    change(action, party, remainder - bronze if from_party else remainder)
    source = "from the party's purse" if from_party else "of loot"
    left = f" The {action.coins(remainder)} left over is in the party's purse." if remainder else ""
    text = f"{action.coins(bronze)} {source} is split {len(sharers)} ways: {action.coins(share)} each.{left}"
    action.tell("money", text, EVERYONE)
    for character in sharers:
        move(action, None, character, share, "a share")
