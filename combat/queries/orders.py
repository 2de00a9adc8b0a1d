"""The orders that can be given to a whole side, or to a squad."""

from dataclasses import dataclass

from combat.models import Fighter
from combat.queries import board
from combat.queries.fight_state import FightState
from combat.queries.geometry import outline
from combat.queries.movement import can_advance
from combat.queries.squads import FightingSquad, SquadTokens
from rulebook.battle import deeds, movement, tactics
from rulebook.battle.deeds import Deed
from rulebook.clash import Side
from rulebook.hexes import Hex


def npcs_to_play(fight_state: FightState, side: Side) -> list[Fighter]:
    """Those whom the GM's "Advance and engage" sends in."""
    if not fight_state.viewer.is_gm:
        return []
    npcs = [fighter for fighter in fight_state.on(side) if fight_state.stats(fighter).is_npc]
    return [npc for npc in _able_to_advance(fight_state, npcs) if not _is_left_as_placed(fight_state, npc)]


def _is_left_as_placed(fight_state: FightState, npc: Fighter) -> bool:
    """One who has moved goes no farther. The GM's own may still attack from there, but a player's are the player's."""
    if not npc.moved:
        return False
    if fight_state.stats(npc).player_id:
        return True
    has_a_foe_in_range = any(fight_state.ranges_meet(npc, foe) for foe in fight_state.foes_of(npc))
    return not (has_a_foe_in_range or tactics.can_shoot(fight_state, npc))


def members_to_play(fight_state: FightState, squad: FightingSquad) -> list[Fighter]:
    """Those whom the squad's "Advance and engage" sends in."""
    members = _able_to_advance(fight_state, squad.members)
    if fight_state.viewer.is_gm:
        return members
    return [member for member in members if _takes_a_players_order(fight_state, member)]


def _takes_a_players_order(fight_state: FightState, member: Fighter) -> bool:
    """Only the GM pairs fighters without a map, or sends one in who holds a ranged weapon and has nothing to shoot."""
    if not fight_state.fight.has_map:
        return deeds.may(fight_state, member, Deed.SHOOT)
    return not fight_state.arms(member).range or tactics.can_shoot(fight_state, member)


def _able_to_advance(fight_state: FightState, fighters: list[Fighter]) -> list[Fighter]:
    """Never one who is out of sight or yet to arrive, since to engage or shoot is to be seen."""
    return [fighter for fighter in fighters if fight_state.shown(fighter) and can_advance(fight_state, fighter)]


def marchers(fight_state: FightState, squad: FightingSquad) -> list[Fighter]:
    """Those who have arrived, and are free to move."""
    fight = fight_state.fight
    if not (fight.running and fight.has_map):
        return []
    return [
        member
        for member in squad.members
        if member.arrives <= fight.round and deeds.may(fight_state, member, Deed.MOVE)
    ]


def within_reach(fight_state: FightState, squad: FightingSquad) -> set[Hex]:
    """The hexes that at least one member can move to."""
    reached: set[Hex] = set()
    for member in marchers(fight_state, squad):
        reached.update(there for there, steps in movement.options(fight_state, member).steps.items() if steps)
    return reached


def spare_weapons(fight_state: FightState, squad: FightingSquad) -> dict[str, dict[Fighter, int]]:
    """By each weapon's name, the members who could ready one now, with the id of their item."""
    weapons: dict[str, dict[Fighter, int]] = {}
    for member in squad.members:
        if not fight_state.stats(member).why_cannot_act and deeds.may(fight_state, member, Deed.CHANGE_GEAR):
            for item_id, name in fight_state.kit(member).spare_weapons:
                weapons.setdefault(name, {})[member] = item_id
    return weapons


def morale_checkers(fight_state: FightState, squad: FightingSquad) -> list[Fighter]:
    """The retainers whom the GM could call on for a check. It is no use for one whose check waits already."""
    return [
        member
        for member in squad.members
        if fight_state.is_retainer(member) and fight_state.standing(member) and not fight_state.why_check_morale(member)
    ]


@dataclass(frozen=True)
class SquadSelection:
    """What the selected squad, which the viewer commands, can do."""

    squad: SquadTokens
    squad_id: int
    moves: str
    can_advance: bool
    can_check_morale: bool
    weapons: list[str]


def selection(fight_state: FightState, squad: FightingSquad) -> SquadSelection:
    membership = fight_state.stats(squad.members[0]).squad
    assert membership
    return SquadSelection(
        squad=SquadTokens(squad.name, [board.token(fight_state, member) for member in squad.members]),
        squad_id=membership.pk,
        moves=outline(sorted(within_reach(fight_state, squad))),
        can_advance=bool(members_to_play(fight_state, squad)),
        can_check_morale=bool(morale_checkers(fight_state, squad)),
        weapons=list(spare_weapons(fight_state, squad)),
    )
