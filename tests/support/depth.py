"""How deep the tests that sweep the whole site go. They always reach every route; CI's two passes share the rest."""

import os
from collections import defaultdict

SEEDS = int(os.environ.get("PRODIGY_TEST_SEEDS", "1"))
PASS = os.environ.get("PRODIGY_TEST_PASS", "")
"""In CI, "first" on SQLite and "second" on PostgreSQL. `passes` says which tests each one runs."""
IS_EXHAUSTIVE = SEEDS > 1 or PASS == "first"


def seeds(first=0):
    """The seeds of a random test: one, or as many as PRODIGY_TEST_SEEDS says. The second pass takes the next ones."""
    if PASS == "second":
        first += SEEDS
    return range(first, first + SEEDS)


def sample(items, count, chance):
    """That many of the items, or in the second pass the others. A run with several seeds takes them all."""
    if SEEDS > 1 or len(items) <= count:
        return list(items)
    places = chance.sample(range(len(items)), count)
    if PASS == "second":
        return [item for place, item in enumerate(items) if place not in places]
    return [items[place] for place in places]


def sample_of_each(items, kind_of, count, chance):
    """That many of each kind, or all of them in an exhaustive run."""
    if IS_EXHAUSTIVE:
        return list(items)
    kinds = defaultdict(list)
    for item in items:
        kinds[kind_of(item)].append(item)
    return [item for alike in kinds.values() for item in chance.sample(alike, min(count, len(alike)))]
