"""A fight as frozen plain values, from which a simulation starts."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from rulebook.clash import Side
from rulebook.conditions import Condition, SkillInUse
from rulebook.ground import Ground
from rulebook.health import Body
from rulebook.hexes import Flank, Hex
from rulebook.house import House
from rulebook.melee import Combatant
from rulebook.pyramid import Pyramid
from rulebook.working import Sum

NO_SKILL = SkillInUse("", "")
MIDDLE = Hex(0, 0)
ALL_OPEN = Ground()


@dataclass(frozen=True)
class Borne:
    """A condition, and how much of the fight it lasts. By default that is all of it."""

    condition: Condition
    for_one_roll: bool = False
    rounds_left: int | None = None


@dataclass(frozen=True)
class Figures:
    """What someone brings to a fight."""

    combatant: Combatant
    """Its id, side and conditions are not read: the entrant's and `conditions` are."""
    body: Body
    pyramid: Pyramid | None = None
    usual_speed: int = 6
    size: int = 0
    skill: SkillInUse = NO_SKILL
    conditions: tuple[Borne, ...] = ()
    shots_left: int = 0
    is_player_character: bool = False
    is_trained: bool = True
    morale: int | None = None
    """None for anyone but a retainer."""
    why_cannot_act: str = ""


@dataclass(frozen=True)
class Marks:
    """What has befallen a fighter so far. Each is a field of `parts.Fighter`."""

    arrives: int = 1
    moved: int = 0
    shot_in: int = 0
    clashed_in: int = 0
    fought_in: int = 0
    left_in: int = 0
    freed_in: int = 0
    flanked: str = Flank.NONE.value
    loses_at: int | None = None
    check_called: bool = False
    checked_in: int = 0
    injuries_faced: int = 0
    shaken: bool = False


@dataclass(frozen=True)
class Entrant:
    pk: int
    side: Side
    figures: Figures
    hex: Hex = MIDDLE
    marks: Marks = Marks()


@dataclass(frozen=True)
class Engaged:
    attacker_id: int
    defender_id: int
    distance: int


class WaitingBlow(NamedTuple):
    striker_id: int
    victim_id: int
    damage: Sum


class WaitingHit(NamedTuple):
    chooser_id: int | None
    blows: tuple[WaitingBlow, ...]


class WaitingShot(NamedTuple):
    shooter_id: int
    target_id: int
    past_range: bool
    into_a_clash: bool


@dataclass(frozen=True)
class Setup:
    entrants: tuple[Entrant, ...]
    house: House
    has_map: bool = False
    ground: Ground = ALL_OPEN
    first: Side | None = None
    """None leaves it to the initiative dice."""
    round: int = 1
    phase: int = 0
    engagements: tuple[Engaged, ...] = ()
    """The earliest first."""
    hits: tuple[WaitingHit, ...] = ()
    shots: tuple[WaitingShot, ...] = ()
    pairs_off: bool = False
    """Whether the side that goes first engages the other before anything else."""
    paired_at: int | None = None
    """How far apart that leaves them. None is where their ranges meet."""
    friendly: bool = False

    def without(self, pks: Collection[int]) -> "Setup":
        """Whatever waits on them goes too."""

        def stay(*keys: int) -> bool:
            return not any(key in pks for key in keys)

        hits = []
        for hit in self.hits:
            blows = tuple(blow for blow in hit.blows if stay(blow.striker_id, blow.victim_id))
            hits.append(WaitingHit(hit.chooser_id, blows))
        return replace(
            self,
            entrants=tuple(entrant for entrant in self.entrants if stay(entrant.pk)),
            engagements=tuple(link for link in self.engagements if stay(link.attacker_id, link.defender_id)),
            hits=tuple(hits),
            shots=tuple(shot for shot in self.shots if stay(shot.shooter_id, shot.target_id)),
        )
