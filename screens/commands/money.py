"""Commands that move money."""

from campaigns.viewer import Viewer
from characters.actions import purses
from characters.actions.purses import Holder
from characters.models import Character
from characters.queries import lookups
from rulebook.money import MOST_BRONZE
from screens.commands import vocabulary
from screens.commands.command import Command, Preview, Step
from screens.commands.grammar import FILLERS, Slot, Values
from screens.commands.vocabulary import PARTY, Vocabulary, following, keyword

LONGEST_REASON = 60
AMOUNTS = "an amount like 3s 4b, 1.5 gold or 12 (bronze)"


def _amount_and_reason(known: Vocabulary) -> list[Slot]:
    return [
        Slot("amount", known.coins, is_required=False),
        Slot("reason", following(("for",), vocabulary.any_text), is_required=False, after="amount"),
    ]


def _pay_slots(known: Vocabulary) -> list[Slot]:
    return [
        Slot("verb", keyword("pay", "give", "reward", "gets", "receives", "earns", "finds")),
        Slot("payee", known.person_or_party),
        Slot("payer", following(("from",), known.person_or_party), is_required=False),
        *_amount_and_reason(known),
    ]


def _charge_slots(known: Vocabulary) -> list[Slot]:
    return [
        Slot("verb", keyword("charge", "fine", "take", "spend", "spends")),
        Slot("payer", known.person_or_party),
        *_amount_and_reason(known),
    ]


def _pays_slots(known: Vocabulary) -> list[Slot]:
    """Here the order matters: it says who pays whom."""
    return [
        Slot("payer", known.person_or_party),
        Slot("verb", keyword("pays", "gives"), after="payer"),
        Slot("payee", known.person_or_party, is_required=False, after="verb"),
        *_amount_and_reason(known),
    ]


def _preview_payment(viewer: Viewer, values: Values) -> Preview:
    payer = _holder(viewer, values.get("payer"))
    payee = _holder(viewer, values.get("payee"))
    preview = Preview(_payment_title(viewer, payer, payee, values), "coins")
    first = payer or payee
    if isinstance(first, Character):
        preview.character = first
    if "amount" not in values:
        return preview.refused(f"How much? Add {AMOUNTS}.")
    bronze = values["amount"]
    if refusal := _why_no_payment(viewer, payer, payee, values):
        return preview.refused(refusal)
    for holder, change in ((payer, -bronze), (payee, bronze)):
        if holder:
            before, after = viewer.coins(holder.purse), viewer.coins(holder.purse + change)
            preview.details.append(f"{purses.subject(holder)}'s purse {before} → {after}")
    preview.step = _payment_step(values)
    return preview


def _holder(viewer: Viewer, who: int | str | None) -> Holder | None:
    if who is None:
        return None
    if isinstance(who, int):
        return lookups.character(viewer, who)
    return viewer.campaign.party


def _payment_title(viewer: Viewer, payer: Holder | None, payee: Holder | None, values: Values) -> str:
    amount = "money"
    if "amount" in values:
        amount = viewer.coins(values["amount"])
    if payer:
        title = f"{purses.subject(payer)} pays {amount}"
        if payee:
            title += f" to {payee}"
    else:
        assert payee
        title = f"{purses.subject(payee)} receives {amount}"
    if "reason" in values:
        title += f" for {values['reason']}"
    return title


def _why_no_payment(viewer: Viewer, payer: Holder | None, payee: Holder | None, values: Values) -> str:
    bronze = values["amount"]
    if not bronze:
        return "Type an amount of at least 1 bronze."
    if payer == payee:
        return "Name two different purses."
    if len(values.get("reason", "")) > LONGEST_REASON:
        return f"Say what it is for in at most {LONGEST_REASON} characters."
    if payer and payer.purse < bronze:
        short = viewer.coins(bronze - payer.purse)
        return f"The purse of {payer} holds {viewer.coins(payer.purse)}, which is {short} short."
    if payee and payee.purse + bronze > MOST_BRONZE:
        return f"A purse holds at most {viewer.coins(MOST_BRONZE)}."
    return ""


def _payment_step(values: Values) -> Step:
    fields: list[tuple[str, object]] = [("amount", values["amount"]), ("reason", values.get("reason", ""))]
    if "payer" in values:
        holder = values["payer"]
        fields += [("way", "pay"), ("other", values.get("payee", ""))]
    else:
        holder = values["payee"]
        fields.append(("way", "receive"))
    if holder == PARTY:
        return Step("Pay", "money", fields=fields)
    return Step("Pay", "money", (holder,), fields)


def _split_slots(known: Vocabulary) -> list[Slot]:
    return [Slot("verb", keyword("split", "share", "loot")), Slot("amount", known.coins)]


def _preview_split(viewer: Viewer, values: Values) -> Preview:
    bronze = values["amount"]
    sharers = lookups.living_party(viewer)
    preview = Preview(f"Split {viewer.coins(bronze)} of loot among the party", "coins")
    if not sharers:
        return preview.refused("There is nobody in the party.")
    each, left_over = purses.equal_shares(bronze, len(sharers))
    if not each:
        return preview.refused(f"{viewer.coins(bronze)} does not give each of {len(sharers)} a bronze.")
    preview.details.append(f"{viewer.coins(each)} each")
    if left_over:
        preview.details.append(f"{viewer.coins(left_over)} is left for the party's purse")
    preview.step = Step("Split", "split", fields=[("amount", bronze), *(("who", pk) for pk in sharers)])
    return preview


PAY = Command("pay", _pay_slots, _preview_payment, usage=f"Type “pay”, a name, and {AMOUNTS}.", expects="anyone's name")
CHARGE = Command(
    "charge",
    _charge_slots,
    _preview_payment,
    usage=f"Type “charge”, a name, and {AMOUNTS}.",
    expects="anyone's name",
    fillers=(*FILLERS, "from"),
)
PAYS = Command(
    "pays", _pays_slots, _preview_payment, usage=f"Type who pays, “pays”, whom, and {AMOUNTS}.", expects="anyone's name"
)
SPLIT = Command(
    "split",
    _split_slots,
    _preview_split,
    usage=f"Type “split” and {AMOUNTS}.",
    expects="an amount",
    fillers=(*FILLERS, "loot", "among", "between", "party"),
)
