"""A fight as it stands, as one viewer knows it, in the rulebook's terms."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaigns.viewer import Viewer
from characters.crests import Crest
from characters.models import Character, Skill
from combat.models import Blow, Engagement, Fight, Fighter, Hit, Shot
from combat.queries import deeds, loading
from combat.queries.deeds import Deed
from combat.queries.loading import FreshRows, Snapshot
from combat.queries.stats import Kit, Stats
from rulebook import arena, clash, hexes, reach
from rulebook.clash import Side
from rulebook.dice import Throw
from rulebook.errors import RuleError
from rulebook.hexes import Flank, Hex
from rulebook.house import House
from rulebook.melee import Combatant, Contest, Leaving, Melee
from rulebook.reach import Arms


@dataclass(frozen=True)
class Clash:
    """As it stood when it was asked for. After a roll, ask `FightState.clashes` again."""

    hub: Fighter
    around: tuple[Fighter, ...]
    melee: Melee
    done: bool
    house: House

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        return (self.hub, *self.around)

    @cached_property
    def plain_contest(self) -> Contest:
        """With no called shot and no ruling. Neither of those changes who rolls."""
        return self.melee.contest(self.house)


@dataclass(frozen=True)
class _Grouping:
    """Who is in a clash, before the rest of it is worked out."""

    hub: Fighter
    around: tuple[Fighter, ...]
    leaving: Leaving | None = None


class FightState:
    """A player's leaves out the fighters that they cannot see, so nothing that is worked out from it tells of them.

    `FightState(action, fight)` reads fresh rows, for an action to change. Pages use `FightState.shared`, whose fighters
    come without their characters: what a query needs of a character, it asks of `stats` and `kit`.
    """

    def __init__(self, viewer: Viewer, fight: Fight, snapshot: Snapshot | None = None) -> None:
        self.viewer = viewer
        self.fight = fight
        self.house = viewer.house
        self._rows = snapshot or FreshRows(fight, self.house)
        self.fighters = {fighter.pk: fighter for fighter in self._rows.fighters if self._is_known(fighter)}
        self.engagements = self._rows.engagements

    @classmethod
    def shared(cls, viewer: Viewer, fight_id: int) -> "FightState":
        """From the snapshot that all the fight's viewers share. It runs no query, and is only for reading."""
        snapshot = loading.snapshot(viewer, fight_id)
        if not (viewer.is_gm or snapshot.fight.round):
            raise Http404
        return cls(viewer, snapshot.fight, snapshot)

    def _is_known(self, fighter: Fighter) -> bool:
        """The one filter of a fight's secrets. A player knows of those in sight, and of their own who hide."""
        if self.viewer.is_gm or self.shown(fighter):
            return True
        return fighter.arrives <= self.fight.round and self.runs(fighter)

    def fighter(self, pk: int) -> Fighter:
        if pk not in self.fighters:
            raise RuleError("That fighter is no longer in the fight.")
        return self.fighters[pk]

    def stats(self, fighter: Fighter) -> Stats:
        """They are worked out once. An action that changes the character or their side calls `take_account_of`."""
        return self._rows.stats(fighter)

    def take_account_of(self, fighter: Fighter) -> None:
        """After a wound, a tally, or a change of gear, alias or side."""
        assert isinstance(self._rows, FreshRows)
        self._rows.forget_stats(fighter)

    def take_account_of_all(self, characters: Collection[Character]) -> None:
        """After their conditions have changed."""
        for fighter in self.fighters.values():
            if fighter.character in characters:
                self.take_account_of(fighter)

    def skill(self, fighter: Fighter) -> Skill:
        """The one that they fight with, for an action to mark a tally in."""
        assert isinstance(self._rows, FreshRows)
        return self._rows.skill(fighter)

    def kit(self, fighter: Fighter) -> Kit:
        return self._rows.kit(fighter)

    def combatant(self, fighter: Fighter) -> Combatant:
        return self.stats(fighter).combatant

    def arms(self, fighter: Fighter) -> Arms:
        return self.combatant(fighter).arms

    def name(self, fighter: Fighter) -> str:
        if self.viewer.is_gm:
            return self.stats(fighter).name
        return self.stats(fighter).public_name

    def crest(self, fighter: Fighter) -> Crest:
        if self.viewer.is_gm:
            return self.stats(fighter).crest
        return self.stats(fighter).public_crest

    def runs(self, fighter: Fighter) -> bool:
        return self.viewer.is_gm or self.stats(fighter).player_id == self.viewer.member.pk

    def require_runs(self, fighter: Fighter) -> None:
        if not self.runs(fighter):
            raise PermissionDenied("That fighter is not yours.")

    def shown(self, fighter: Fighter) -> bool:
        return fighter.is_in_sight(self.fight.round)

    def standing(self, fighter: Fighter) -> bool:
        """On the field for all to see, and able to fight."""
        return self.shown(fighter) and not self.stats(fighter).why_cannot_act

    def on(self, side: str) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if fighter.side == side]

    def foes_of(self, fighter: Fighter) -> list[Fighter]:
        return [foe for foe in self.on(Side(fighter.side).other) if self.standing(foe)]

    def is_retainer(self, fighter: Fighter) -> bool:
        return self.stats(fighter).morale is not None

    def thrown_ahead(self, fighter: Fighter) -> Throw | None:
        """The roll that waits for another player's, unless the fighter's dice have changed and cannot show it."""
        if fighter.rolled_ahead is None:
            return None
        pool = self.combatant(fighter).ability.rank.pool
        if not pool.can_show(fighter.rolled_ahead, fighter.faces_ahead):
            return None
        return Throw(pool, fighter.rolled_ahead, tuple(fighter.faces_ahead))

    def loser(self) -> Side | None:
        """Of an arena bout, once it is decided."""
        for fighter in self.fighters.values():
            if fighter.loses_at and arena.is_beaten(self.stats(fighter).body, fighter.loses_at):
                return Side(fighter.side)
        return None

    @property
    def walls(self) -> frozenset[Hex]:
        return self._rows.walls

    def links(self) -> list[Engagement]:
        """The engagements that hold. The fallen drop out at once, however they fell."""
        standing = {pk for pk, fighter in self.fighters.items() if self.standing(fighter)}
        return [link for link in self.engagements if link.attacker_id in standing and link.defender_id in standing]

    def engaged_with(self, fighter: Fighter) -> dict[Fighter, Engagement]:
        """Each foe whose engagement with this fighter holds."""
        engaged: dict[Fighter, Engagement] = {}
        if not self.standing(fighter):
            return engaged
        pk = fighter.pk
        for link in self.engagements:
            if link.attacker_id == pk:
                foe = self.fighters.get(link.defender_id)
            elif link.defender_id == pk:
                foe = self.fighters.get(link.attacker_id)
            else:
                continue
            if foe and self.standing(foe):
                engaged[foe] = link
        return engaged

    def meeting(self, fighter: Fighter, foe: Fighter) -> int:
        """How far apart the two are when their ranges meet."""
        return reach.meeting(self.arms(fighter), self.arms(foe))

    def has_the_move(self, fighter: Fighter) -> bool:
        """On their side's turn, or at once on getting free."""
        fight = self.fight
        return fight.is_turn_of(fighter.side) or (fight.running and fighter.freed_in == fight.round)

    def untouchable(self, fighter: Fighter) -> bool:
        return fighter.has_just_got_free(self.fight)

    def why_check_morale(self, fighter: Fighter) -> str:
        """Empty unless the rules call for a check from this retainer now."""
        if not (self.is_retainer(fighter) and self.fight.running and self.standing(fighter)):
            return ""
        stats = self.stats(fighter)
        if fighter.check_called:
            return "the GM calls for it"
        if stats.body.injuries > fighter.injuries_faced:
            return "injured"
        if not fighter.checked_in and not stats.is_trained:
            return "untrained, and entering a fight"
        if fighter.shaken and fighter.checked_in < self.fight.round:
            return "trying again"
        return ""

    def clashes(self, own_only: bool = False) -> list[Clash]:
        """Attempts to leave, which replace the leaver's part in the round, and then the round's clashes."""
        groupings = self._groupings()
        if own_only:
            groupings = [group for group in groupings if any(map(self.runs, (group.hub, *group.around)))]
        return [self._clash(group) for group in groupings]

    def unrolled_clash(self, hub_id: int | None = None) -> Clash | None:
        """The first that is yet to be rolled, or the one around this hub. The others are not worked out."""
        for group in self._groupings():
            if hub_id in (None, group.hub.pk) and not self._is_rolled(group):
                return self._clash(group)
        return None

    def _groupings(self) -> list[_Grouping]:
        if self.loser():
            return []
        groupings = []
        taking_no_part = set()
        for fighter in self.fighters.values():
            if fighter.leaving and (foes := self.engaged_with(fighter)):
                groupings.append(_Grouping(fighter, tuple(foes), Leaving(fighter.leaving)))
                taking_no_part.add(fighter.pk)
            elif fighter.left_in == self.fight.round:
                taking_no_part.add(fighter.pk)
        pairs = [(link.attacker_id, link.defender_id) for link in self.links()]
        for hub, around in clash.group(pair for pair in pairs if taking_no_part.isdisjoint(pair)):
            groupings.append(_Grouping(self.fighters[hub], tuple(self.fighters[pk] for pk in around)))
        return groupings

    def _is_rolled(self, group: _Grouping) -> bool:
        if group.leaving:
            return False
        # A hub's clash that has shrunk to a pair may now be listed under the other of the two.
        if len(group.around) == 1 and group.around[0].clashed_in == self.fight.round:
            return True
        return group.hub.clashed_in == self.fight.round

    def _clash(self, group: _Grouping) -> Clash:
        hub, around = group.hub, group.around
        links = {foe: link for foe, link in self.engaged_with(hub).items() if foe in around}
        if self.fight.has_map:
            distances = {foe.pk: hub.hex.distance(foe.hex) for foe in around}
        else:
            distances = {foe.pk: link.distance for foe, link in links.items()}
        earliest = min(links.values(), key=lambda link: link.pk)
        melee = Melee(
            hub=self._in_clash(hub),
            around=tuple(self._in_clash(foe) for foe in around),
            distances=distances,
            engaged_first=Side(self.fighters[earliest.attacker_id].side),
            flanked=self._flanking(hub, around),
            leaving=group.leaving,
        )
        return Clash(hub, around, melee, done=self._is_rolled(group), house=self.house)

    def _flanking(self, hub: Fighter, around: tuple[Fighter, ...]) -> Flank:
        attackers = [foe for foe in around if deeds.may(self, foe, Deed.THREATEN)]
        if len(attackers) < 2:
            return Flank.NONE
        if self.fight.has_map:
            return hexes.flanking(hub.hex, [foe.hex for foe in attackers])
        return Flank(hub.flanked)

    def _in_clash(self, fighter: Fighter) -> Combatant:
        if deeds.may(self, fighter, Deed.THREATEN):
            return self.combatant(fighter)
        return replace(self.combatant(fighter), only_defends=True)

    def hits(self) -> dict[Hit, list[Blow]]:
        """Hits that wait to be placed, each with the victims still to be had."""
        waiting = {}
        for hit, blows in self._rows.hits.items():
            if possible := [blow for blow in blows if self._can_land(blow.striker_id, blow.victim_id)]:
                waiting[hit] = possible
        return waiting

    def chooser(self, hit: Hit) -> Fighter | None:
        """Who picks a hit's victim. With None, it falls to the GM."""
        if hit.chooser_id is None:
            return None
        return self.fighters.get(hit.chooser_id)

    def may_place(self, hit: Hit) -> bool:
        if chooser := self.chooser(hit):
            return self.runs(chooser)
        return self.viewer.is_gm

    def shots(self) -> list[Shot]:
        """Those that wait for their target's defence."""
        return [shot for shot in self._rows.shots if self._can_land(shot.shooter_id, shot.target_id)]

    def _can_land(self, attacker_id: int, victim_id: int) -> bool:
        return attacker_id in self.fighters and victim_id in self.fighters and self.standing(self.fighters[victim_id])
