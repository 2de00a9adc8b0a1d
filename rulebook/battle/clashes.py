"""A round's clashes, which follow from who is engaged with whom."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic

from rulebook import clash, hexes
from rulebook.battle import deeds
from rulebook.battle.deeds import Deed
from rulebook.battle.field import Field
from rulebook.battle.parts import F, L
from rulebook.clash import Side
from rulebook.hexes import Flank
from rulebook.house import House
from rulebook.melee import Combatant, Contest, Leaving, Melee

Pairs = list[tuple[Combatant, Combatant]]


@dataclass(frozen=True)
class Grouping(Generic[F]):
    """Who is in a clash, before the rest of it is worked out."""

    hub: F
    around: tuple[F, ...]
    leaving: Leaving | None = None


@dataclass(frozen=True)
class Clash(Generic[F]):
    """As it stood when it was asked for. After a roll, ask again."""

    hub: F
    around: tuple[F, ...]
    melee: Melee
    done: bool
    house: House

    @property
    def fighters(self) -> tuple[F, ...]:
        return (self.hub, *self.around)

    @cached_property
    def plain_contest(self) -> Contest:
        """With no called shot and no ruling. Neither of those changes who rolls."""
        return self.melee.contest(self.house)

    @cached_property
    def blows(self) -> dict[Side, Pairs]:
        """The striker and victim of each blow that a side could land by winning."""
        return {side: self.melee.blows(side) for side in Side}

    @cached_property
    def closers(self) -> dict[Side, Pairs]:
        """Who would close on whom if a side won."""
        return {side: self.melee.closers(side) for side in Side}


def groupings(field: Field[F, L]) -> list[Grouping[F]]:
    """Attempts to leave, which replace the leaver's part in the round, and then the round's clashes."""
    if field.loser():
        return []
    found = []
    taking_no_part = set()
    round_ = field.fight.round
    for pk, fighter in field.fighters.items():
        if fighter.leaving and (foes := field.engaged_with(fighter)):
            found.append(Grouping(fighter, tuple(foes), Leaving(fighter.leaving)))
            taking_no_part.add(pk)
        elif fighter.left_in == round_:
            taking_no_part.add(pk)
    pairs = [(link.attacker_id, link.defender_id) for link in field.links()]
    for hub, around in clash.group(filter(taking_no_part.isdisjoint, pairs)):
        found.append(Grouping(field.fighters[hub], tuple(field.fighters[pk] for pk in around)))
    return found


def is_rolled(group: Grouping[F], round_: int) -> bool:
    if group.leaving:
        return False
    # A hub's clash that has shrunk to a pair may now be listed under the other of the two.
    if len(group.around) == 1 and group.around[0].clashed_in == round_:
        return True
    return group.hub.clashed_in == round_


def unrolled(field: Field[F, L]) -> list[Grouping[F]]:
    return [group for group in groupings(field) if not is_rolled(group, field.fight.round)]


def layout(field: Field[F, L], group: Grouping[F]) -> tuple[dict[int, int], str]:
    """How far the hub is from each of those around it, and the side that engaged first."""
    links = {foe: link for foe, link in field.engaged_with(group.hub).items() if foe in group.around}
    if field.fight.has_map:
        distances = {foe.pk: field.distance(group.hub, foe) for foe in group.around}
    else:
        distances = {foe.pk: link.distance for foe, link in links.items()}
    earliest = min(links.values(), key=lambda link: link.pk)
    return distances, field.fighters[earliest.attacker_id].side


def work_out(field: Field[F, L], group: Grouping[F]) -> Clash[F]:
    distances, engaged_first = layout(field, group)
    melee = Melee(
        hub=_in_clash(field, group.hub),
        around=tuple(_in_clash(field, foe) for foe in group.around),
        distances=distances,
        engaged_first=Side(engaged_first),
        flanked=flanking(field, group),
        leaving=group.leaving,
    )
    return Clash(group.hub, group.around, melee, done=is_rolled(group, field.fight.round), house=field.house)


def flanking(field: Field[F, L], group: Grouping[F]) -> Flank:
    """On a map the angles are taken from each body's centre."""
    if len(group.around) < 2:
        return Flank.NONE
    attackers = [foe for foe in group.around if deeds.may(field, foe, Deed.THREATEN)]
    if len(attackers) < 2:
        return Flank.NONE
    if field.fight.has_map:
        return hexes.flanking(group.hub.hex, [foe.hex for foe in attackers])
    return Flank(group.hub.flanked)


def _in_clash(field: Field[F, L], fighter: F) -> Combatant:
    if deeds.may(field, fighter, Deed.THREATEN):
        return field.combatant(fighter)
    return replace(field.combatant(fighter), only_defends=True)
