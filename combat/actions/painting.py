"""Painting a fight's ground."""

from collections.abc import Collection, Iterable

from campaigns.log.action import GM, Action
from campaigns.log.queries import PREP
from characters.queries.names import listed, roll_call
from characters.wording import counted
from combat.actions.floor import Floor
from combat.models import Fight, Fighter, GroundKind, MapLabel, Patch, Wall
from combat.queries import terrain
from combat.queries.fight_state import FightState
from combat.queries.terrain import Label, Painted, Surface
from rulebook.errors import RuleError
from rulebook.hexes import Hex

MOST_IN_A_STROKE = 1000


def paint(action: Action, fight_state: FightState, hexes: Collection[Hex], surface: Surface) -> None:
    """One stroke."""
    fight = fight_state.fight
    require_map(fight)
    before = terrain.painted(fight)
    fresh = {there: surface.pk for there in hexes if there not in before or before[there] != surface.pk}
    if not fresh:
        raise RuleError(f"That is all {surface.name} already.")
    stood = {fighter: fighter.hex for fighter in fight_state.fighters.values()}
    stayed = lay(action, fight_state, fresh)
    count = len(fresh.keys() - _hexes_under(fight_state, stayed))
    if not count:
        raise RuleError(f"Move {listed(stayed)} first. Nobody can stand on {surface.name}.")
    text = f"Painted {counted(count, 'hex', 'hexes')} of {surface.name}"
    if stayed:
        text += f", around {listed(stayed)}"
    if moved := [fighter for fighter, there in stood.items() if fighter.hex != there]:
        text += f". {roll_call(moved)} stepped aside"
    action.tell(PREP, f"{text}.", GM, about=[fight])


def erase(action: Action, fight: Fight, hexes: Collection[Hex]) -> None:
    """One stroke, which leaves open ground."""
    count = len(terrain.painted(fight).keys() & hexes)
    if not count:
        raise RuleError("Nothing is painted there.")
    clear(fight, hexes)
    action.tell(PREP, f"Erased {counted(count, 'hex', 'hexes')}.", GM, about=[fight])


def toggle_wall(action: Action, fight_state: FightState, there: Hex) -> None:
    """Blocks one hex with a plain wall, or clears it if it is blocked."""
    fight = fight_state.fight
    if not there.on_map or there in _hexes_under(fight_state, fight_state.fighters.values()):
        raise RuleError("Only an empty hex of the map can be blocked.")
    if there in terrain.blocked(fight):
        clear(fight, [there])
        action.tell(PREP, "A hex is cleared.", GM, about=[fight])
    else:
        _write(action, fight, {there: None})
        action.tell(PREP, "A hex is blocked.", GM, about=[fight])


def lay(action: Action, fight_state: FightState, painted: Painted, labels: Iterable[Label] = ()) -> list[Fighter]:
    """Lay many hexes and labels over whatever is there, in a few queries. `fight_state` keeps the old ground.

    Blocked ground goes around those whom the players can see, and they are returned. Anyone else steps aside, since
    a gap would give them away.
    """
    fight = fight_state.fight
    blocked_kinds = {
        None,
        *GroundKind.objects.filter(campaign=action.campaign, blocked=True).values_list("pk", flat=True),
    }
    blocked = {there for there, kind_id in painted.items() if kind_id in blocked_kinds}
    in_the_way = [
        fighter for fighter in fight_state.fighters.values() if blocked & _hexes_under(fight_state, [fighter])
    ]
    staying = [fighter for fighter in in_the_way if fight.running and fight_state.shown(fighter)]
    spared = blocked & _hexes_under(fight_state, staying)
    _write(action, fight, {there: kind_id for there, kind_id in painted.items() if there not in spared})
    lay_labels(action, fight, list(labels))
    if leaving := [fighter for fighter in in_the_way if fighter not in staying]:
        floor = Floor(fight)
        for fighter in leaving:
            floor.step_aside(fighter)
    return staying


def lay_labels(action: Action, fight: Fight, labels: list[Label]) -> None:
    """Each in place of any that is on its hex."""
    if not labels:
        return
    hexes = {label.hex for label in labels}
    fight.labels.filter(pk__in=[row.pk for row in fight.labels.all() if row.hex in hexes]).delete()
    MapLabel.objects.bulk_create(
        MapLabel(
            campaign=action.campaign, fight=fight, q=label.hex.q, r=label.hex.r, text=label.text, secret=label.secret
        )
        for label in labels
    )


def clear(fight: Fight, hexes: Collection[Hex]) -> None:
    wanted = set(hexes)
    for rows in (fight.patches, fight.walls):
        rows.filter(pk__in=[pk for pk, q, r in rows.values_list("pk", "q", "r") if (q, r) in wanted]).delete()


def require_map(fight: Fight) -> None:
    if not fight.has_map:
        raise RuleError("This fight has no map.")


def _hexes_under(fight_state: FightState, fighters: Iterable[Fighter]) -> set[Hex]:
    return {there for fighter in fighters for there in fight_state.hexes_of(fighter)}


def _write(action: Action, fight: Fight, painted: Painted) -> None:
    clear(fight, painted)
    walls, patches = [], []
    for (q, r), kind_id in painted.items():
        if kind_id is None:
            walls.append(Wall(campaign=action.campaign, fight=fight, q=q, r=r))
        else:
            patches.append(Patch(campaign=action.campaign, fight=fight, q=q, r=r, kind_id=kind_id))
    Wall.objects.bulk_create(walls)
    Patch.objects.bulk_create(patches)
