"""Things: getting them, losing them, handing them over and readying them."""

from collections.abc import Sequence

from campaigns.log.action import Action
from campaigns.log.facts import Fact, Happened
from characters.actions import purses
from characters.actions.purses import Holder
from characters.models import Armour, Character, Item, Weapon
from characters.queries.audiences import privately
from rulebook.errors import RuleError

Thing = Weapon | Armour | str
MOST_OF_A_THING = 1_000_000
A_QUIVER = 10


def stack(action: Action, owner: Character | None, thing: Thing) -> Item:
    """The owner's stack of a thing, or the party's. If there is none, an empty one that is not yet saved."""
    for item in Item.objects.filter(campaign=action.campaign, owner=owner).select_related("weapon", "armour"):
        if item.thing == thing or (isinstance(thing, str) and item.is_called(thing)):
            return item
    item = Item(campaign=action.campaign, owner=owner, quantity=0)
    if isinstance(thing, Weapon):
        item.weapon = thing
    elif isinstance(thing, Armour):
        item.armour = thing
    else:
        item.name = thing
    return item


def add(action: Action, owner: Character | None, thing: Thing, quantity: int = 1) -> None:
    item = stack(action, owner, thing)
    item.quantity += quantity
    if item.quantity > MOST_OF_A_THING:
        raise RuleError(f"A stack holds at most {MOST_OF_A_THING:,}.", "quantity")
    item.save()


def take(action: Action, item: Item, quantity: int) -> None:
    """Take from a stack. The last of a thing leaves its owner's hand or back too."""
    if quantity > item.quantity:
        verb = "is" if item.quantity == 1 else "are"
        raise RuleError(f"There {verb} only {item.quantity}.", "quantity")
    item.quantity -= quantity
    if item.quantity:
        item.save(update_fields=["quantity"])
        return
    if item.owner and not item.name:
        _unready(item.owner, item)
    item.delete()


def owner_of(holder: Holder) -> Character | None:
    """The party's items have no owner."""
    if isinstance(holder, Character):
        return holder
    return None


def acquire(action: Action, holder: Holder, thing: Thing, quantity: int, price: int) -> None:
    """Buy things for a total price, or find them for none."""
    add(action, owner_of(holder), thing, quantity)
    what = _counted(thing, quantity)
    if price:
        purses.move(action, holder, None, price, f"for {what}", purses.fact(Happened.BOUGHT, holder, price, str(thing)))
    else:
        _tell(action, holder, f"gets {what}", [purses.fact(Happened.GOT, holder, quantity, str(thing))])


def hand_over(action: Action, giver: Holder, item: Item, quantity: int, taker: Holder | None) -> None:
    """With no taker, the things are used up or lost."""
    what = _counted(item.thing, quantity)
    take(action, item, quantity)
    if taker:
        add(action, owner_of(taker), item.thing, quantity)
        _tell(action, giver, f"hands {what} to {purses.public_name(taker)}")
        _tell(action, taker, f"gets {what} from {purses.public_name(giver)}")
    else:
        _tell(action, giver, f"parts with {what}")


def _counted(thing: Thing, quantity: int) -> str:
    if quantity > 1:
        return f"{thing} × {quantity}"
    return str(thing)


def _tell(action: Action, holder: Holder, did: str, facts: Sequence[Fact] = ()) -> None:
    action.tell("gear", f"{purses.subject(holder)} {did}.", purses.audience(holder), about=[holder], facts=facts)


def outfit(action: Action, character: Character, thing: Weapon | Armour) -> None:
    """Equip as a gift from the GM: a ranged weapon comes with ammunition, if the character has none."""
    equip(action, character, thing)
    if isinstance(thing, Weapon) and thing.range and not stack(action, character, thing.ammunition).quantity:
        add(action, character, thing.ammunition, A_QUIVER)


def equip(action: Action, character: Character, thing: Weapon | Armour) -> None:
    """Give the thing if the character lacks it, and have it ready."""
    if not stack(action, character, thing).quantity:
        add(action, character, thing)
    if isinstance(thing, Weapon):
        character.weapon = thing
        character.save(update_fields=["weapon"])
    else:
        character.armour = thing
        character.save(update_fields=["armour"])


def set_ready(action: Action, character: Character, item: Item, ready: bool) -> str:
    """Ready a weapon or armour that the character has, or put it away. Returns words to follow their name."""
    if isinstance(item.thing, str):
        raise RuleError("Only weapons and armour can be readied or put away.")
    if ready:
        equip(action, character, item.thing)
        return f"readies: {item.label}"
    _unready(character, item)
    return f"puts away: {item.label}"


def change(action: Action, character: Character, item: Item, ready: bool) -> None:
    """Ready a thing or put it away outside a fight, where it is nobody else's business."""
    did = set_ready(action, character, item, ready)
    action.tell("gear", f"{character} {did}.", privately(character), about=[character])


def _unready(character: Character, item: Item) -> None:
    if item.weapon_id and character.weapon_id == item.weapon_id:
        character.weapon = None
    if item.armour_id and character.armour_id == item.armour_id:
        character.armour = None
    character.save(update_fields=["weapon", "armour"])
