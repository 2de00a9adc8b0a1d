"""A fight as it stands, loaded once and put into the rulebook's terms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.viewer import Viewer
from characters.models import Character, Item, Retainer, Skill
from combat.models import Blow, Engagement, Fight, Fighter, Hit, Shot
from combat.queries import deeds, loading
from combat.queries.deeds import Deed
from rulebook import arena, clash, hexes, reach
from rulebook.clash import Side
from rulebook.dice import Throw
from rulebook.errors import RuleError
from rulebook.hexes import Flank, Hex
from rulebook.melee import Combatant, Leaving, Melee
from rulebook.reach import FISTS, Arms


@dataclass(frozen=True)
class Clash:
    hub: Fighter
    around: tuple[Fighter, ...]
    melee: Melee
    done: bool

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        return (self.hub, *self.around)


def skill_of(character: Character, combatant_skills: Sequence[Skill], bare: bool) -> Skill:
    """The skill of the weapon in hand, and for fists the best."""
    weapon = None if bare else character.weapon
    own = [skill for skill in combatant_skills if weapon and skill.pk == weapon.skill_id]
    return max(own or combatant_skills, key=lambda skill: clash.strength(character.ability(skill)))


def combatant_of(key: int, side: Side, character: Character, skill: Skill, bare: bool) -> Combatant:
    arms, dr = (FISTS, 0) if bare else (character.arms(), character.dr)
    return Combatant(key, side, character.ability(skill), arms, dr, character.is_players)


class FightState:
    """A player's field is loaded without the fighters that they cannot see, so nothing in it tells of them."""

    def __init__(self, viewer: Viewer, fight: Fight) -> None:
        self.viewer, self.fight, self.house = viewer, fight, viewer.house
        self.fighters = {fighter.pk: fighter for fighter in loading.fighters(viewer, fight)}
        self.engagements = loading.engagements(fight.pk)
        self._skills = loading.combatant_skills(viewer)

    def fighter(self, pk: int) -> Fighter:
        if pk not in self.fighters:
            raise RuleError("That fighter is no longer in the fight.")
        return self.fighters[pk]

    def name(self, fighter: Fighter) -> str:
        return fighter.character.name_for(self.viewer)

    def runs(self, fighter: Fighter) -> bool:
        return self.viewer.is_gm or fighter.character.player_id == self.viewer.member.pk

    def shown(self, fighter: Fighter) -> bool:
        return fighter.is_in_sight(self.fight.round)

    def standing(self, fighter: Fighter) -> bool:
        """On the field for all to see, and able to fight."""
        return self.shown(fighter) and fighter.character.may_act

    def foes_of(self, fighter: Fighter) -> list[Fighter]:
        return [one for one in self.fighters.values() if one.side != fighter.side and self.standing(one)]

    def arms(self, fighter: Fighter) -> Arms:
        return FISTS if self.fight.bare else fighter.character.arms()

    def ammunition(self, fighter: Fighter) -> Item | None:
        weapon, items = fighter.character.weapon, fighter.character.items.all()
        return next((item for item in items if weapon and item.is_called(weapon.ammunition)), None)

    def skill(self, fighter: Fighter) -> Skill:
        return skill_of(fighter.character, self._skills, self.fight.bare)

    def combatant(self, fighter: Fighter) -> Combatant:
        return combatant_of(fighter.pk, Side(fighter.side), fighter.character, self.skill(fighter), self.fight.bare)

    def thrown_ahead(self, fighter: Fighter) -> Throw | None:
        """The roll that waits for another player's, unless the fighter's dice have changed and cannot show it."""
        pool = self.combatant(fighter).ability.rank.pool
        if fighter.rolled_ahead is None or not pool.lowest <= fighter.rolled_ahead <= pool.highest:
            return None
        return Throw(pool, fighter.rolled_ahead, tuple(fighter.faces_ahead))

    def loser(self) -> Side | None:
        """Of an arena bout, once it is decided."""
        for fighter in self.fighters.values():
            if fighter.loses_at and arena.is_beaten(fighter.character.body(self.house), fighter.loses_at):
                return Side(fighter.side)
        return None

    @cached_property
    def walls(self) -> set[Hex]:
        return {Hex(q, r) for q, r in loading.walls(self.fight.pk)} if self.fight.has_map else set()

    def links(self) -> list[Engagement]:
        """The engagements that hold. The fallen drop out at once, however they fell."""
        standing = {pk for pk, fighter in self.fighters.items() if self.standing(fighter)}
        return [one for one in self.engagements if {one.attacker_id, one.defender_id} <= standing]

    def engaged_with(self, fighter: Fighter) -> dict[Fighter, Engagement]:
        own = (link for link in self.engagements if fighter.pk in (link.attacker_id, link.defender_id))
        ends = {self.fighters.get(link.attacker_id + link.defender_id - fighter.pk): link for link in own}
        return {
            other: link for other, link in ends.items() if other and self.standing(other) and self.standing(fighter)
        }

    def meeting(self, a: Fighter, b: Fighter) -> int:
        return reach.meeting(self.arms(a), self.arms(b))

    def has_the_move(self, fighter: Fighter) -> bool:
        """On their side's turn, or at once on getting free."""
        fight = self.fight
        return fight.is_turn_of(fighter.side) or (fight.running and fighter.freed_in == fight.round)

    def untouchable(self, fighter: Fighter) -> bool:
        return fighter.has_just_got_free(self.fight)

    def service(self, fighter: Fighter) -> Retainer | None:
        return getattr(fighter.character, "service", None)

    def why_check_morale(self, fighter: Fighter) -> str:
        """Empty unless the rules call for a check from this retainer now."""
        if not (self.service(fighter) and self.fight.running and self.standing(fighter)):
            return ""
        character = fighter.character
        reasons = {
            "the GM calls for it": fighter.check_called,
            "injured": len(character.injury_list) > fighter.injuries_faced,
            "untrained, and entering a fight": not fighter.checked_in
            and not character.notches_as(Skill.Role.COMBATANT),
            "trying again": fighter.shaken and fighter.checked_in < self.fight.round,
        }
        return next((reason for reason, applies in reasons.items() if applies), "")

    def clashes(self, own_only: bool = False) -> list[Clash]:
        """Attempts to leave, which replace the leaver's part in the round, and then the round's clashes."""
        if self.loser():
            return []
        round_ = self.fight.round
        leavers = [one for one in self.fighters.values() if one.leaving and self.engaged_with(one)]
        out = {one.pk for one in self.fighters.values() if one in leavers or one.left_in == round_}
        pairs = [(link.attacker_id, link.defender_id) for link in self.links()]
        groups = clash.group(pair for pair in pairs if not out & set(pair))
        parts: list[tuple[Fighter, tuple[Fighter, ...], Leaving | None]] = [
            *((one, tuple(self.engaged_with(one)), Leaving(one.leaving)) for one in leavers),
            *((self.fighters[hub], tuple(self.fighters[pk] for pk in around), None) for hub, around in groups),
        ]
        return [self._clash(*part) for part in parts if not own_only or any(map(self.runs, (part[0], *part[1])))]

    def _clash(self, hub: Fighter, around: tuple[Fighter, ...], leaving: Leaving | None) -> Clash:
        links = {one: link for one, link in self.engaged_with(hub).items() if one in around}
        attackers = [foe for foe in around if deeds.may(self, foe, Deed.THREATEN)]
        if self.fight.has_map:
            distances = {one.pk: hub.hex.distance(one.hex) for one in around}
            flanked = hexes.flanking(hub.hex, [foe.hex for foe in attackers])
        else:
            distances = {one.pk: link.distance for one, link in links.items()}
            flanked = Flank(hub.flanked) if len(attackers) > 1 else Flank.NONE
        first = Side(self.fighters[min(links.values(), key=lambda link: link.pk).attacker_id].side)
        melee = Melee(self._in_clash(hub), tuple(map(self._in_clash, around)), distances, first, flanked, leaving)
        # A hub's clash that has shrunk to a pair may now be listed under the other of the two.
        marked = (hub, *around) if len(around) == 1 else (hub,)
        return Clash(hub, around, melee, not leaving and any(one.clashed_in == self.fight.round for one in marked))

    def _in_clash(self, fighter: Fighter) -> Combatant:
        if deeds.may(self, fighter, Deed.THREATEN):
            return self.combatant(fighter)
        return replace(self.combatant(fighter), only_defends=True)

    def hits(self) -> dict[Hit, list[Blow]]:
        """Hits that wait to be placed, each with the victims still to be had."""
        found = {}
        for hit in loading.hits(self.fight):
            blows = [blow for blow in hit.blows.all() if {blow.striker_id, blow.victim_id} <= set(self.fighters)]
            if blows := [blow for blow in blows if self.standing(self.fighters[blow.victim_id])]:
                found[hit] = blows
        return found

    def shots(self) -> list[Shot]:
        shots = [one for one in loading.shots(self.fight.pk) if {one.shooter_id, one.target_id} <= set(self.fighters)]
        return [one for one in shots if self.standing(self.fighters[one.target_id])]
