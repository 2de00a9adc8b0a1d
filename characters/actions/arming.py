"""Getting a weapon or armour into the hands of a whole squad. `combat.actions.service` has them ready it."""

from collections.abc import Sequence
from enum import StrEnum

from django.core.exceptions import PermissionDenied

from campaigns.log.action import Action
from characters.actions import gear, purses
from characters.models import Armour, Character, Item, Weapon
from characters.queries.squads import Muster
from rulebook.errors import RuleError


class Source(StrEnum):
    SPARES = "spares"
    BOUGHT = "bought"
    GIVEN = "given"


def supply(action: Action, muster: Muster, thing: Weapon | Armour, source: Source) -> list[Character]:
    """Get one for each member in play who lacks it, as far as they go round. Returns those who then have it."""
    if source is not Source.SPARES and not action.is_gm:
        raise PermissionDenied("Only the GM can buy or give gear.")
    lacking = [member for member in muster.in_play if not gear.stack(action, member, thing).quantity]
    if source is Source.SPARES:
        gathered = _gather(action, _spares(action, muster, thing), wanted=len(lacking))
        lacking = lacking[:gathered]
    elif source is Source.BOUGHT:
        _buy(action, muster, thing, len(lacking))
    for member in lacking:
        gear.add(action, member, thing)
    holders = [member for member in muster.in_play if gear.stack(action, member, thing).quantity]
    if isinstance(thing, Weapon) and thing.range:
        _fill_quivers(action, muster, holders, thing.ammunition, source)
    return holders


def _buy(action: Action, muster: Muster, thing: Weapon | Armour, count: int) -> None:
    if not muster.employer:
        raise RuleError("They have no employer to pay for it.", "source")
    if price := thing.price * count:
        purses.pay(action, muster.employer, None, price, f"for {thing} × {count}")


def _spares(action: Action, muster: Muster, thing: Weapon | Armour) -> dict[Item, int]:
    """Each stack, with how many of it can be spared. A member in play keeps one, and the employer one that is ready."""
    spares = {}
    for owner in _owners(muster):
        stack = gear.stack(action, owner, thing)
        kept = 0
        if owner.in_play and (owner != muster.employer or thing in (owner.weapon, owner.armour)):
            kept = 1
        if stack.quantity > kept:
            spares[stack] = stack.quantity - kept
    return spares


def _owners(muster: Muster) -> list[Character]:
    if muster.employer:
        return [muster.employer, *muster.members]
    return muster.members


def _gather(action: Action, spares: dict[Item, int], wanted: int) -> int:
    """Take up to that many, and return how many there were."""
    gathered = 0
    for stack, spare in spares.items():
        if taken := min(spare, wanted - gathered):
            gear.take(action, stack, taken)
            gathered += taken
    return gathered


def _fill_quivers(
    action: Action, muster: Muster, archers: Sequence[Character], ammunition: str, source: Source
) -> None:
    """Up to a quiver each. If there is too little to spare, the emptiest are filled first."""
    held = {archer: gear.stack(action, archer, ammunition).quantity for archer in archers}
    to_share = sum(max(0, gear.A_QUIVER - count) for count in held.values())
    if source is Source.SPARES:
        to_share = _gather(action, _spare_ammunition(action, muster, archers, ammunition), wanted=to_share)
    filled = dict(held)
    for _ in range(to_share):
        filled[min(filled, key=filled.__getitem__)] += 1
    for archer in archers:
        if filled[archer] > held[archer]:
            gear.add(action, archer, ammunition, filled[archer] - held[archer])


def _spare_ammunition(action: Action, muster: Muster, archers: Sequence[Character], ammunition: str) -> dict[Item, int]:
    """Whoever shoots it keeps a quiver."""
    spares = {}
    for owner in _owners(muster):
        stack = gear.stack(action, owner, ammunition)
        kept = 0
        if owner in archers or (owner.in_play and owner.weapon and stack.is_called(owner.weapon.ammunition)):
            kept = gear.A_QUIVER
        if stack.quantity > kept:
            spares[stack] = stack.quantity - kept
    return spares
