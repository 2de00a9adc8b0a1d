"""Money. No purse goes below zero."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.log.action import EVERYONE, Action, Audience
from campaigns.log.facts import Fact, Happened, Named
from characters.models import Character, Party
from characters.queries.audiences import privately
from rulebook.errors import RuleError
from rulebook.money import MOST_BRONZE

Holder = Character | Party


class Shares(NamedTuple):
    each: int
    left_over: int


def audience(holder: Holder) -> Audience:
    if isinstance(holder, Character):
        return privately(holder)
    return EVERYONE


def public_name(holder: Holder) -> str:
    if isinstance(holder, Character):
        return holder.public_name
    return str(holder)


def subject(holder: Holder) -> str:
    """The holder's name at the start of a sentence."""
    if isinstance(holder, Character):
        return holder.name
    return "The party"


def change(action: Action, holder: Holder, bronze: int) -> None:
    """Add to a purse or take from it, without a word in the log."""
    if holder.purse + bronze < 0:
        has = action.coins(holder.purse)
        short = action.coins(-bronze - holder.purse)
        raise RuleError(f"The purse of {holder} holds {has}, which is {short} short. Add money to it first.", "amount")
    if holder.purse + bronze > MOST_BRONZE:
        raise RuleError(f"A purse holds at most {action.coins(MOST_BRONZE)}.", "amount")
    holder.purse += bronze
    holder.save(update_fields=["purse"])


def fact(happened: Happened, holder: Holder, amount: int, words: str = "") -> Fact:
    """One with nobody's name is the party's."""
    who = []
    if isinstance(holder, Character):
        who = [Named.of(holder)]
    return Fact(happened, who=who, amount=amount, words=words)


def tell(action: Action, holder: Holder, did: str, reason: str = "", facts: Sequence[Fact] = ()) -> None:
    if reason:
        did += f" ({reason})"
    text = f"{subject(holder)} {did}, and has {action.coins(holder.purse)}."
    action.tell("money", text, audience(holder), about=[holder], facts=facts)


def move(
    action: Action,
    payer: Holder | None,
    payee: Holder | None,
    bronze: int,
    reason: str = "",
    retold: Fact | None = None,
) -> None:
    """Move money between two purses, or between one and the world. Each side is told only of its own purse.

    `retold` is what a recap makes of a deal with the world.
    """
    facts = []
    if retold and not (payer and payee):
        facts = [retold]
    if not bronze:
        raise RuleError("Type an amount of at least 1 bronze.", "amount")
    if payer == payee:
        raise RuleError("Pick another purse.", "other")
    if payer:
        change(action, payer, -bronze)
        pays = f"pays {action.coins(bronze)}"
        if payee:
            pays += f" to {public_name(payee)}"
        tell(action, payer, pays, reason, facts)
    if payee:
        change(action, payee, bronze)
        receives = f"receives {action.coins(bronze)}"
        if payer:
            receives += f" from {public_name(payer)}"
        tell(action, payee, receives, reason, facts)


def pay(action: Action, payer: Holder, payee: Holder | None, bronze: int, reason: str = "") -> None:
    """What goes to no other purse is spent."""
    move(action, payer, payee, bronze, reason, fact(Happened.BOUGHT, payer, bronze))


def receive(action: Action, payer: Holder | None, payee: Holder, bronze: int, reason: str = "") -> None:
    """What comes from no other purse is loot, or pay."""
    move(action, payer, payee, bronze, reason, fact(Happened.LOOTED, payee, bronze))


def equal_shares(bronze: int, ways: int) -> Shares:
    return Shares(each=bronze // ways, left_over=bronze % ways)


def split(action: Action, sharers: list[Character], bronze: int, from_party: bool) -> None:
    """Equal shares. What cannot be shared goes to the party's purse, so that every coin is accounted for."""
    share, left_over = equal_shares(bronze, len(sharers))
    if not share:
        raise RuleError(f"{action.coins(bronze)} does not give each of {len(sharers)} a bronze.", "amount")
    party = action.campaign.party
    facts = []
    if from_party:
        source = "from the party's purse"
        change(action, party, left_over - bronze)
    else:
        source = "of loot"
        change(action, party, left_over)
        facts = [fact(Happened.LOOTED, party, bronze)]
    text = f"{action.coins(bronze)} {source} is split {len(sharers)} ways: {action.coins(share)} each."
    if left_over:
        text += f" The {action.coins(left_over)} left over is in the party's purse."
    action.tell("money", text, EVERYONE, facts=facts)
    for character in sharers:
        move(action, None, character, share, "a share")
