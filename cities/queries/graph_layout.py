"""Where a city's neighborhoods are drawn: as boxes around an ellipse."""

import math
from collections.abc import Collection, Mapping
from itertools import pairwise, permutations

Point = tuple[int, int]

MOST_TO_ARRANGE = 7
"""Every order is tried, which would be too slow for more."""
LEAST_RADIUS_X = 140
LEAST_RADIUS_Y = 105


def lay_out(links: Mapping[int, Collection[int]]) -> dict[int, Point]:
    """The centre of each neighborhood's box, in the order that keeps connected neighborhoods side by side."""

    def links_between_neighbours(ring: list[int]) -> int:
        return sum(second in links[first] for first, second in pairwise([*ring, ring[0]]))

    order = list(links)
    if 3 < len(order) <= MOST_TO_ARRANGE:
        rings = ([order[0], *rest] for rest in permutations(order[1:]))
        order = max(rings, key=links_between_neighbours)
    return dict(zip(order, ring_of(len(order)), strict=True))


def ring_of(count: int) -> list[Point]:
    """The centres of that many boxes around an ellipse, which grows so that a street shows between any two."""
    if count == 1:
        return [(0, 0)]
    radius_x = max(LEAST_RADIUS_X, 28 * count)
    radius_y = max(LEAST_RADIUS_Y, 25 * count)
    # Boxes are wide, so a larger ring has one at its top, where a pair would nearly touch.
    turn = 0.5 if count <= 4 else 0
    angles = [math.tau * (number + turn) / count for number in range(count)]
    return [(round(-radius_x * math.sin(angle)), round(-radius_y * math.cos(angle))) for angle in angles]


def view_box(centres: Collection[Point]) -> str:
    """Only as tall as the graph, which for two neighborhoods is one row."""
    top = min((y for _, y in centres), default=0)
    bottom = max((y for _, y in centres), default=0)
    half_width = max([LEAST_RADIUS_X, *(abs(x) for x, _ in centres)]) + 70
    return f"{-half_width} {top - 36} {2 * half_width} {bottom - top + 62}"
