"""What the engine reads and changes. The site's rows have these fields, and so do a simulation's plain objects.

`Fighter` and `Link` are base classes, since mypy cannot hold a Django model to a protocol that bounds a type variable.
"""

from typing import Protocol, TypeVar

from rulebook.conditions import SkillInUse
from rulebook.health import Body
from rulebook.hexes import Hex
from rulebook.melee import Combatant
from rulebook.pyramid import Pyramid
from rulebook.working import Sum


class Fight(Protocol):
    has_map: bool
    round: int
    """0 while it is being prepared."""
    phase: int
    first: str
    over: bool
    friendly: bool


class Fighter:
    """Someone's part in a fight. What lasts a round is kept as that round's number."""

    pk: int
    side: str
    hex: Hex
    hidden: bool
    arrives: int
    moved: int
    shot_in: int
    clashed_in: int
    fought_in: int
    leaving: str
    left_in: int
    freed_in: int
    flanked: str
    loses_at: int | None
    check_called: bool
    checked_in: int
    injuries_faced: int
    shaken: bool
    held: bool


class Link:
    """An engagement. One that was made later has a higher `pk`."""

    pk: int
    attacker_id: int
    defender_id: int
    distance: int


class Blow(Protocol):
    """One way to place a hit."""

    @property
    def victim_id(self) -> int: ...

    @property
    def damage(self) -> Sum: ...


class Stats(Protocol):
    """What a fighter is like now, apart from where they stand."""

    @property
    def why_cannot_act(self) -> str: ...

    @property
    def body(self) -> Body: ...

    @property
    def pyramid(self) -> Pyramid | None: ...

    @property
    def usual_speed(self) -> int:
        """Without their conditions."""

    @property
    def size(self) -> int: ...

    @property
    def combatant(self) -> Combatant: ...

    @property
    def skill(self) -> SkillInUse: ...

    @property
    def is_trained(self) -> bool: ...

    @property
    def morale(self) -> int | None:
        """None for anyone but a retainer."""


F = TypeVar("F", bound=Fighter)
L = TypeVar("L", bound=Link)
B = TypeVar("B", bound=Blow)
