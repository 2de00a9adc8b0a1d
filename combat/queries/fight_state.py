"""A fight as it stands, as one viewer knows it, in the rulebook's terms."""

from collections.abc import Collection

from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaigns.viewer import Viewer
from characters.crests import Crest
from characters.models import Character, Skill
from combat.models import Blow, Engagement, Fight, Fighter, Hit, Shot
from combat.queries import loading
from combat.queries.loading import FreshRows, Snapshot
from combat.queries.stats import Kit, Stats
from rulebook.battle import clashes
from rulebook.battle.field import Field
from rulebook.dice import Throw
from rulebook.errors import RuleError
from rulebook.ground import Ground

Clash = clashes.Clash[Fighter]


class FightState(Field[Fighter, Engagement]):
    """A player's leaves out the fighters that they cannot see, so nothing that is worked out from it tells of them.

    `FightState(action, fight)` reads fresh rows, for an action to change. Pages use `FightState.shared`, whose fighters
    come without their characters: what a query needs of a character, it asks of `stats` and `kit`.
    """

    def __init__(self, viewer: Viewer, fight: Fight, snapshot: Snapshot | None = None) -> None:
        self.viewer = viewer
        self._fight = fight
        self.house = viewer.house
        self.may_overrule = viewer.is_gm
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

    @property
    def fight(self) -> Fight:
        return self._fight

    @property
    def ground(self) -> Ground:
        return self._rows.ground

    def _is_known(self, fighter: Fighter) -> bool:
        """The one filter of a fight's secrets. A player knows of those in sight, and of their own who hide."""
        if self.viewer.is_gm or self.shown(fighter):
            return True
        return fighter.arrives <= self.fight.round and self.runs(fighter)

    def even_the_unseen(self) -> list[Fighter]:
        """Every fighter, for an action that must not set one down on another. Nothing may be told from it."""
        assert isinstance(self._rows, FreshRows)
        return self._rows.fighters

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

    def ammunition(self, fighter: Fighter) -> tuple[int, str]:
        kit = self.kit(fighter)
        return kit.shots_left, kit.ammunition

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

    def thrown_ahead(self, fighter: Fighter) -> Throw | None:
        """The roll that waits for another player's, unless the fighter's dice have changed and cannot show it."""
        if fighter.rolled_ahead is None:
            return None
        pool = self.combatant(fighter).ability.rank.pool
        if not pool.can_show(fighter.rolled_ahead, fighter.faces_ahead):
            return None
        return Throw(pool, fighter.rolled_ahead, tuple(fighter.faces_ahead))

    def has_rolled_ahead(self, fighter: Fighter) -> bool:
        return self.thrown_ahead(fighter) is not None

    def clashes(self, own_only: bool = False) -> list[Clash]:
        groupings = clashes.groupings(self)
        if own_only:
            groupings = [group for group in groupings if any(map(self.runs, (group.hub, *group.around)))]
        return [clashes.work_out(self, group) for group in groupings]

    def unrolled_clash(self, hub_id: int) -> Clash | None:
        """The one around this hub, if it is yet to be rolled. The others are not worked out."""
        for group in clashes.unrolled(self):
            if group.hub.pk == hub_id:
                return clashes.work_out(self, group)
        return None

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
