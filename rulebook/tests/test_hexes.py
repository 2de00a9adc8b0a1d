import math
from itertools import islice

from hypothesis import assume, given
from hypothesis import strategies as st

from rulebook import clash, hexes, pyramid
from rulebook.hexes import Flank, Hex

near = st.builds(Hex, st.integers(-6, 6), st.integers(-6, 6))
ORIGIN = Hex(0, 0)


@given(near, near, near)
def test_distance_is_a_metric(a, b, c):
    assert a.distance(b) == b.distance(a) <= a.distance(c) + c.distance(b)
    assert (a.distance(b) == 0) == (a == b)


@given(near, st.integers(0, 6))
def test_open_ground_is_walked_by_distance(start, speed):
    steps = hexes.walk(start, speed)
    assert len(steps) == 1 + 3 * speed * (speed + 1)
    assert all(count == start.distance(there) for there, count in steps.items())


@given(st.sets(near, max_size=40), st.sets(near, max_size=20))
def test_every_step_comes_from_an_open_neighbour(walls, stops):
    steps = hexes.walk(ORIGIN, 6, walls, stops)
    for there in set(steps) - {ORIGIN}:
        assert there not in walls
        sources = [
            steps[here] for here in there.neighbours() if here in steps and (here not in stops or here == ORIGIN)
        ]
        assert steps[there] == min(sources) + 1


@given(near, near, near)
def test_flanking_agrees_with_trigonometry(hub, a, b):
    assume(len({hub, a, b}) == 3)
    first, second = (math.atan2((at.r - hub.r) * math.sqrt(3) / 2, at.q - hub.q + (at.r - hub.r) / 2) for at in (a, b))
    angle = round(180 - abs(180 - abs(math.degrees(first - second))), 6)
    assert hexes.flanking(hub, [a, b]) == (Flank.MAJOR if angle == 180 else Flank.MINOR if angle >= 60 else Flank.NONE)


@given(near)
def test_outwards_goes_ring_by_ring(centre):
    found = list(islice(hexes.outwards(centre), 37))
    assert set(found) == set(hexes.walk(centre, 3))
    assert found == sorted(found, key=centre.distance)


@given(st.sets(st.tuples(st.integers(0, 5), st.integers(6, 11))))
def test_every_engagement_is_in_a_clash(engaged):
    pairs = {tuple(sorted((hub, foe))) for hub, around in clash.group(engaged) for foe in around}
    assert pairs == engaged


@given(st.integers(3, 30))
def test_a_default_pyramid_is_one_that_the_gm_could_type(injuries):
    rows = pyramid.default_shape(injuries)
    assert (rows[0], sum(rows)) == (1, injuries)
    assert pyramid.parse_shape(", ".join(map(str, rows))) == rows
