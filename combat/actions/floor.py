"""Finding room on the map. Bodies overlap neither each other nor blocked ground.

Someone in sight is placed as if the unseen were not there, and those make way, since a gap would give them away.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from combat.models import Fight, Fighter
from combat.queries import lining_up, terrain
from rulebook import hexes
from rulebook.clash import Side
from rulebook.errors import RuleError
from rulebook.ground import covered
from rulebook.hexes import Hex


@dataclass
class _Body:
    fighter: Fighter
    size: int

    @property
    def hexes(self) -> frozenset[Hex]:
        return covered(self.fighter.hex, self.size)


class Floor:
    """A fight's blocked ground and everyone on its map, read once for any number of placings."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._blocked = terrain.blocked(fight)
        self._bodies: dict[int, _Body] = {}
        for fighter in fight.fighters.select_related("character"):
            self.note(fighter)

    def note(self, fighter: Fighter) -> None:
        """Of a fighter who has joined, or of the caller's own instance of one, which is then the one that is moved."""
        self._bodies[fighter.pk] = _Body(fighter, fighter.character.size)

    def places_for_newcomer(self, side: Side, size: int, beside: Collection[Hex]) -> Iterator[Hex]:
        return lining_up.places_for_newcomer(self._fight, self._blocked, side, size, beside)

    def find_room(self, fighter: Fighter, candidates: Iterable[Hex]) -> Hex:
        """The first of them where the fighter fits. Whoever is unseen there has made way by the time it returns."""
        size = fighter.character.size
        others = self._others_than(fighter)
        if self._is_seen(fighter):
            others = [body for body in others if self._is_seen(body.fighter)]
        there = self._first_clear(candidates, size, others)
        self.make_way(fighter, covered(there, size))
        return there

    def make_way(self, mover: Fighter, wanted: frozenset[Hex]) -> list[Fighter]:
        """Everyone else on those hexes steps aside, and is returned."""
        in_the_way = [body.fighter for body in self._others_than(mover) if body.hexes & wanted]
        for fighter in in_the_way:
            self.step_aside(fighter, wanted)
        return in_the_way

    def step_aside(self, fighter: Fighter, clear_of: Collection[Hex] = ()) -> None:
        """To the nearest place where they fit, which may be where they stand."""
        body = self._bodies[fighter.pk]
        body.fighter = fighter
        others = self._others_than(fighter)
        fighter.hex = self._first_clear(hexes.outwards(fighter.hex), body.size, others, clear_of)
        fighter.save(update_fields=["q", "r"])

    def _is_seen(self, fighter: Fighter) -> bool:
        """While a fight is being prepared, those of its first round count as there."""
        return fighter.is_in_sight(max(self._fight.round, 1))

    def _others_than(self, fighter: Fighter) -> list[_Body]:
        return [body for pk, body in self._bodies.items() if pk != fighter.pk]

    def _first_clear(
        self, candidates: Iterable[Hex], size: int, bodies: list[_Body], clear_of: Collection[Hex] = ()
    ) -> Hex:
        taken = self._blocked.union(clear_of, *(body.hexes for body in bodies))
        for there in candidates:
            if there.on_map and taken.isdisjoint(covered(there, size)):
                return there
        raise RuleError("The map has no room for someone of that size. Clear some blocked ground first.")
