"""The two things that the engine leaves to whoever runs it."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, Protocol

from rulebook.battle.clashes import Grouping, Pairs
from rulebook.battle.field import Field
from rulebook.battle.parts import F, L
from rulebook.hexes import Hex
from rulebook.melee import Contest
from rulebook.pyramid import Spot
from rulebook.working import Sum


class Strike(NamedTuple, Generic[F]):
    striker: F
    victim: F
    damage: Sum


class Recorder(Protocol[F, L]):
    """It makes the changes that the engine has decided on, and decides nothing."""

    @property
    def field(self) -> Field[F, L]: ...

    def save(self, changed: F | L, *names: str) -> None:
        """The engine has set those fields."""

    def say(self, sentence: str, *parts: object) -> None:
        """The sentence has a `{}` for each part."""

    def put(self, fighter: F, there: Hex) -> None: ...

    def add_link(self, attacker: F, defender: F, distance: int) -> None: ...

    def release(self, fighter: F) -> None:
        """End all of their engagements."""

    def land(self, strike: Strike[F], spot: Spot | None) -> None:
        """Deal its damage `as_dealt`, and release a victim who falls."""

    def offer_hit(self, chooser: F, strikes: Sequence[Strike[F]]) -> None:
        """Keep a hit until one of its strikes is picked."""

    def spend_conditions(self, contest: Contest, at_stake: Pairs) -> None:
        """End those that last for the next roll, if this one touched them."""


class Roller(Protocol[F]):
    """It throws the dice for each step of a round, and hands what they show back to the engine."""

    def place_a_hit(self) -> bool:
        """Land the `best_blow` of the first hit that waits. False if none does."""

    def check_morale(self, fighter: F) -> None: ...

    def shoot(self, shooter: F, target: F) -> None:
        """Spend a shot. If the target is a player's fighter, it waits for their defence."""

    def defend_a_shot(self) -> bool:
        """Roll the first shot that waits. False if none does."""

    def roll_clash(self, group: Grouping[F]) -> None: ...
