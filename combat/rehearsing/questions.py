"""What a GM may want played. A question holds all that its answer depends on, so an equal one has the same answer."""

from dataclasses import dataclass, replace
from typing import Protocol

from rulebook.battle.setups import Entrant, Setup
from rulebook.risks import TRIES_OF_A_COUNT, Search, Tallies

MOST_TRIES = 2_000


@dataclass(frozen=True)
class Batch:
    """Plays of one setup. `count` is the key of the tally that they add to."""

    count: int
    setup: Setup
    watched: frozenset[int]
    most_tries: int


class Question(Protocol):
    def next_batch(self, tallies: Tallies) -> Batch | None:
        """None once it is answered."""


@dataclass(frozen=True)
class AsItStands:
    """How does this fight end? Its one tally is that of 0 more foes."""

    setup: Setup
    watched: frozenset[int]
    """Those whose death counts as "a character dies"."""

    def next_batch(self, tallies: Tallies) -> Batch | None:
        tries_left = MOST_TRIES - sum(tally.tries for tally in tallies.values())
        if not tries_left:
            return None
        return Batch(0, self.setup, self.watched, tries_left)


@dataclass(frozen=True)
class HowMany:
    """How many more or fewer of one kind of foe give a risk?"""

    setup: Setup
    watched: frozenset[int]
    search: Search
    present: tuple[int, ...]
    """The fighters of that kind. The last is the first to be taken away."""
    newcomers: tuple[Entrant, ...]
    """As many as there is room for, each in their place."""

    def next_batch(self, tallies: Tallies) -> Batch | None:
        count = self.search.next_count(tallies)
        if count is None:
            return None
        tries_left = TRIES_OF_A_COUNT
        if count in tallies:
            tries_left -= tallies[count].tries
        return Batch(count, self.setup_with(count), self.watched, tries_left)

    def setup_with(self, count: int) -> Setup:
        if count < 0:
            return self.setup.without(self.present[count:])
        return replace(self.setup, entrants=self.setup.entrants + self.newcomers[:count])
