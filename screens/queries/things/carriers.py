"""Who carries an item. A player learns only of their own characters, and of the party's stash."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q

from campaigns.text.alphabet import NameOrder, fold
from campaigns.viewer import Viewer
from characters.crests import Crest
from characters.models import Armour, Character, Item, Weapon
from wares.models import Good


@dataclass(frozen=True)
class Carrier:
    quantity: int
    name: str = "The party's stash"
    character_id: int | None = None
    crest: Crest | None = None
    is_of_the_party: bool = True


def carriers_of(viewer: Viewer, thing: Good | Weapon | Armour) -> list[Carrier]:
    stacks = Item.objects.filter(
        Q(owner=None) | Q(owner__in=Character.objects.open_to(viewer)), campaign=viewer.campaign
    )
    stacks = stacks.select_related("owner").order_by(NameOrder("owner__name"))
    if isinstance(thing, Weapon):
        return [_carrier(stack) for stack in stacks.filter(weapon=thing)]
    if isinstance(thing, Armour):
        return [_carrier(stack) for stack in stacks.filter(armour=thing)]
    alike = stacks.filter(name__folded__startswith=fold(thing.name).removesuffix("s"))
    return [_carrier(stack) for stack in alike if stack.is_called(thing.name)]


def goods_among(viewer: Viewer, items: Sequence[Item]) -> dict[int, int]:
    """By the id of each stack that is a good which the viewer knows of, that good's id."""
    named = [item for item in items if item.name]
    if not named:
        return {}
    goods = Good.objects.seen_by(viewer).order_by().values_list("pk", "name")
    return {item.pk: pk for pk, name in goods for item in named if item.is_called(name)}


def _carrier(stack: Item) -> Carrier:
    owner = stack.owner
    if not owner:
        return Carrier(stack.quantity)
    is_of_the_party = not owner.is_npc or owner.player_id is not None
    return Carrier(stack.quantity, owner.name, owner.pk, owner.crest, is_of_the_party)
