"""How deep the tests that sweep the whole site go. They always reach every route; CI also tries every instance."""

import os
from collections import defaultdict

SEEDS = int(os.environ.get("PRODIGY_TEST_SEEDS", "1"))
IS_EXHAUSTIVE = SEEDS > 1


def seeds(first=0):
    """The seeds of a random test: one, or as many as PRODIGY_TEST_SEEDS says."""
    return range(first, first + SEEDS)


def sample(items, count, chance):
    """That many of the items, or all of them in a run with several seeds."""
    if IS_EXHAUSTIVE or len(items) <= count:
        return list(items)
    return chance.sample(items, count)


def sample_of_each(items, kind_of, count, chance):
    kinds = defaultdict(list)
    for item in items:
        kinds[kind_of(item)].append(item)
    return [item for alike in kinds.values() for item in sample(alike, count, chance)]
