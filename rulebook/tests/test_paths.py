"""Ways and distances over ground with costs, for bodies of every size, held to slow and plain reckonings."""

from itertools import pairwise

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rulebook import ground, paths
from rulebook.ground import BLOCKED, Footing, Ground, covered
from rulebook.hexes import Hex
from rulebook.paths import Goal, Mover

ORIGIN = Hex(0, 0)
places = st.builds(Hex, st.integers(-6, 6), st.integers(-6, 6))
some_places = st.frozensets(places, max_size=12)
sizes = st.integers(0, ground.LARGEST_SIZE)
footings = st.sampled_from([BLOCKED, Footing(2), Footing(3), Footing(5)])
grounds = st.dictionaries(places, footings, max_size=50).map(Ground)
movers = st.builds(Mover, st.just(ORIGIN), sizes, some_places, some_places)


def cheapest(land, mover, most_steps, stops=(), dearest_hex=99):
    """Improve on every known way until none gets better."""
    costs, is_settled = {mover.start: 0}, False
    while not is_settled:
        is_settled = True
        for here, cost in list(costs.items()):
            if here in stops and here != mover.start:
                continue
            for there in here.neighbours():
                if there in mover.barred or any(land.at(under).steps is None for under in covered(there, mover.size)):
                    continue
                entering = land.at(there).steps
                if entering <= dearest_hex and cost + entering < costs.get(there, most_steps + 1):
                    costs[there], is_settled = cost + entering, False
    return {there: cost for there, cost in costs.items() if there == mover.start or there not in mover.taken}


@given(places, sizes, places, sizes)
def test_distance_is_between_the_nearest_hexes(centre, size, other_centre, other_size):
    nearest = min(a.distance(b) for a in covered(centre, size) for b in covered(other_centre, other_size))
    assert ground.gap(centre, size, other_centre, other_size) == nearest
    assert ground.gap(other_centre, other_size, centre, size) == nearest


@settings(deadline=None)
@given(grounds, movers, st.integers(0, 7), some_places)
def test_a_walk_finds_each_hex_in_reach_at_its_least_cost(land, mover, steps, stops):
    costs = paths.walk(land, mover, steps, stops)
    assert costs == cheapest(land, mover, steps, stops)
    assert list(costs.values()) == sorted(costs.values())


@settings(deadline=None, max_examples=60)
@given(grounds, movers, st.lists(st.builds(Goal, places, st.integers(0, 3)), min_size=1, max_size=3), st.integers(2, 6))
def test_a_route_can_be_walked_and_none_is_cheaper(land, mover, goals, speed):
    def is_at_a_goal(there):
        return any(there.distance(place) <= within for place, within in goals)

    way = paths.route(land, mover, goals, speed)
    assert way[0] == (mover.start, 0)
    for (here, cost), (there, next_cost) in pairwise(way):
        assert here.distance(there) == 1
        assert land.fits(there, mover.size)
        assert there not in mover.barred
        assert next_cost - cost == land.at(there).steps <= speed
    arrivals = [cost for there, cost in cheapest(land, mover, 12, dearest_hex=speed).items() if is_at_a_goal(there)]
    assume(arrivals)
    end, cost = way[-1]
    assert is_at_a_goal(end)
    if end in mover.taken and end != mover.start:
        assert min(arrivals) > cost + speed
    else:
        assert cost == min(arrivals)


def test_with_no_way_through_a_route_leads_to_the_edge():
    moat = Ground(dict.fromkeys(covered(Hex(9, 0), 3) - covered(Hex(9, 0), 1), BLOCKED))
    assert paths.route(moat, Mover(ORIGIN), [Goal(Hex(9, 0), 1)], speed=6)[-1] == (Hex(5, 0), 5)


def test_a_large_body_does_not_fit_through_a_door():
    wall = Ground({Hex(3, r): BLOCKED for r in range(-12, 13) if r})
    assert Hex(5, 0) in paths.walk(wall, Mover(ORIGIN), 6)
    assert max(there.q for there in paths.walk(wall, Mover(ORIGIN, size=1), 6)) == 1
