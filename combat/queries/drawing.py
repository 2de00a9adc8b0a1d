"""The map as one viewer sees it: SVG paths and positions, for templates/combat/map_drawing.html."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from combat.queries import bands, ground_drawing, loading
from combat.queries.backdrops import Backdrop, backdrop_of
from combat.queries.bands import Band
from combat.queries.board import TOKEN_RADIUS, Token
from combat.queries.fight_state import Clash, FightState
from combat.queries.geometry import ROW, WIDTH, Box, Point, centre, line
from combat.queries.ground_drawing import Area, Sign
from combat.queries.plates import Plate
from combat.queries.squads import SquadTokens
from rulebook import reach
from rulebook.battle import deeds
from rulebook.battle.deeds import Deed
from rulebook.hexes import RADIUS, Flank, Hex

EDGE = line(Hex(q * RADIUS, r * RADIUS) for q, r in Hex(0, 0).neighbours()) + "z"
BADGE_SIZE = 15
BADGE_FROM_TOKEN = 20
BADGE_STEPS_ASIDE = (12, -12, 20, -20, 28, -28)
ARC_RADIUS = 38


@dataclass(frozen=True)
class Arc:
    """The angle between the two who flank a fighter."""

    path: str
    side: str
    """Of the one who is flanked."""


@dataclass(frozen=True)
class Drawing:
    view_box: str
    crowd: str
    """The box around every token and plate, written as a view box is."""
    backdrop: Backdrop | None
    areas: list[Area]
    signs: list[Sign]
    links: str
    far_links: str
    """Engagements in which one of the two cannot hurt the other yet."""
    arcs: list[Arc]
    badges: list[tuple[int, int, int]]
    """Each clash's number, and where it is drawn."""
    bands: list[Band]
    plates: list[Plate]
    edge: str = EDGE


def drawing(fight_state: FightState, clashes: list[Clash], tokens: list[Token], squads: list[SquadTokens]) -> Drawing:
    terrain = loading.known_terrain(fight_state.viewer, fight_state.fight.pk)
    near, far = _links(fight_state)
    growths = {token.pk: token.growth for token in tokens}
    badges = _badges(clashes, tokens, growths)
    taken = [_box_of(token) for token in tokens]
    taken += [Box.around((x, y), BADGE_SIZE, BADGE_SIZE) for _, x, y in badges]
    signs = ground_drawing.signs(terrain, taken)
    squad_bands = bands.bands(squads)
    name_plates = bands.plates_with(
        squad_bands, tokens, taken, _along_links(fight_state) + [sign.box for sign in signs]
    )
    crowd = Box.holding(taken + [plate.box for plate in name_plates])
    return Drawing(
        view_box=str(Box.around(crowd.middle, max(crowd.width + WIDTH, 11 * WIDTH), max(crowd.height + ROW, 10 * ROW))),
        crowd=str(crowd),
        backdrop=backdrop_of(fight_state.fight),
        areas=ground_drawing.areas(terrain),
        signs=signs,
        links=near,
        far_links=far,
        arcs=[
            _arc(fight_state, clash, growths[clash.hub.pk])
            for clash in clashes
            if clash.melee.flanked is not Flank.NONE
        ],
        badges=badges,
        bands=squad_bands,
        plates=name_plates,
    )


def _box_of(token: Token) -> Box:
    across = 2 * (TOKEN_RADIUS + token.growth)
    return Box.around((token.x, token.y), across, across)


def _links(fight_state: FightState) -> tuple[str, str]:
    near, far = "", ""
    for link in fight_state.links():
        attacker, defender = fight_state.fighters[link.attacker_id], fight_state.fighters[link.defender_id]
        arms, foes_arms = fight_state.arms(attacker), fight_state.arms(defender)
        both_hurt_at = min(reach.hurting(arms, foes_arms), reach.hurting(foes_arms, arms))
        if fight_state.distance(attacker, defender) <= both_hurt_at:
            near += line([attacker.hex, defender.hex])
        else:
            far += line([attacker.hex, defender.hex])
    return near, far


def _along_links(fight_state: FightState) -> list[Box]:
    """Small boxes that together stand for the links."""
    boxes = []
    for link in fight_state.links():
        x, y = centre(fight_state.fighters[link.attacker_id].hex)
        end_x, end_y = centre(fight_state.fighters[link.defender_id].hex)
        for fifth in range(1, 5):
            boxes.append(Box.around((x + (end_x - x) * fifth // 5, y + (end_y - y) * fifth // 5), 6, 6))
    return boxes


def _badges(clashes: list[Clash], tokens: list[Token], growths: dict[int, int]) -> list[tuple[int, int, int]]:
    """Each takes the first of its places that covers no token and no other badge."""
    badges: list[tuple[int, int, int]] = []

    def is_clear(place: Point) -> bool:
        clears_tokens = not any(_covers(token, place) for token in tokens)
        return clears_tokens and all(math.dist(place, (x, y)) > BADGE_SIZE for _, x, y in badges)

    for number, clash in enumerate(clashes, 1):
        places = _places_for_badge(clash, growths)
        x, y = next(filter(is_clear, places), places[0])
        badges.append((number, x, y))
    return badges


def _covers(token: Token, badge: Point) -> bool:
    if token.size:
        return _box_of(token).overlaps(Box.around(badge, BADGE_SIZE, BADGE_SIZE))
    return math.dist(badge, (token.x, token.y)) < BADGE_FROM_TOKEN


def _between(start: Point, start_growth: int, end: Point, end_growth: int) -> tuple[Point, Point]:
    """A link, less what large tokens hide of its ends, so that its middle is in view."""
    length = math.dist(start, end) or 1

    def at(along: float) -> Point:
        share = along / length
        return round(start[0] + (end[0] - start[0]) * share), round(start[1] + (end[1] - start[1]) * share)

    return at(start_growth), at(length - end_growth)


def _places_for_badge(clash: Clash, growths: dict[int, int]) -> list[Point]:
    """Along its links, the longest first, and then to either side of them, as between neighbours there is no room."""
    hub = clash.hub
    along, beside = [], []
    for foe in sorted(clash.around, key=lambda foe: foe.hex.distance(hub.hex), reverse=True):
        (x, y), (foe_x, foe_y) = _between(centre(hub.hex), growths[hub.pk], centre(foe.hex), growths[foe.pk])
        across, down = foe_x - x, foe_y - y
        for tenths in (5, 4, 6, 3, 7, 2, 8):
            along.append((x + across * tenths // 10, y + down * tenths // 10))
        length = math.hypot(across, down) or 1
        for aside in BADGE_STEPS_ASIDE:
            share = aside / length
            beside.append((round(x + across / 2 + share * down), round(y + down / 2 - share * across)))
    return along + beside


def _arc(fight_state: FightState, clash: Clash, growth: int) -> Arc:
    radius = ARC_RADIUS + growth
    x, y = centre(clash.hub.hex)
    flankers = [centre(foe.hex) for foe in clash.around if deeds.may(fight_state, foe, Deed.THREATEN)]
    start, end = _widest(math.atan2(foe_y - y, foe_x - x) for foe_x, foe_y in flankers)

    def on_the_rim(angle: float) -> str:
        return f"{round(x + radius * math.cos(angle))} {round(y + radius * math.sin(angle))}"

    return Arc(f"M{x} {y}L{on_the_rim(start)}A{radius} {radius} 0 0 1 {on_the_rim(end)}z", clash.hub.side)


def _widest(bearings: Iterable[float]) -> tuple[float, float]:
    """The two that lie farthest apart, in clockwise order the short way round."""

    def turn(pair: tuple[float, float]) -> float:
        return (pair[1] - pair[0]) % math.tau

    pairs = [min((first, second), (second, first), key=turn) for first, second in combinations(bearings, 2)]
    return max(pairs, key=turn)
