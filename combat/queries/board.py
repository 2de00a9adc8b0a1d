"""The fighters and the map as one viewer sees them. Like the cards, these hold no character."""

from collections.abc import Iterable
from dataclasses import dataclass

from combat.models import Fighter
from combat.queries import attacks, deeds, movement
from combat.queries.attacks import Aim
from combat.queries.deeds import Deed
from combat.queries.fight_state import Clash, FightState
from rulebook import reach
from rulebook.health import Body, State
from rulebook.hexes import RADIUS, Hex
from rulebook.reach import Arms
from rulebook.skill_tests import difficulty

# A hex is 36 wide, and rows are 30 apart. static/js/map.js and the grid's pattern use the same figures.
WIDTH = 36
ROW = 30


def centre(at: Hex) -> tuple[int, int]:
    return WIDTH * at.q + WIDTH // 2 * at.r, ROW * at.r


def outline(hexes: Iterable[Hex]) -> str:
    """Any number of hexes as one SVG path."""
    return "".join(f"M{x} {y - 20}l18 10v20l-18 10-18-10v-20z" for x, y in map(centre, hexes))


def dots(hexes: Iterable[Hex]) -> str:
    return "".join(f"M{x} {y}h0" for x, y in map(centre, hexes))


def _line(hexes: Iterable[Hex]) -> str:
    return "M" + "L".join(f"{x} {y}" for x, y in map(centre, hexes))


EDGE = _line(Hex(q * RADIUS, r * RADIUS) for q, r in Hex(0, 0).neighbours()) + "z"


@dataclass(frozen=True)
class Row:
    dv: int | None
    stones: list[str | None]
    """The aim that names each standing injury. Whether it is damaged is not said."""


@dataclass(frozen=True)
class Token:
    pk: int
    name: str
    side: str
    hex: Hex
    state: State
    arms: Arms
    tags: list[str]
    pyramid: list[Row]
    dealt: int
    injuries: int
    character: int | None
    """This and the body only for a fighter that the viewer runs."""
    body: Body | None
    unseen: bool

    @property
    def x(self) -> int:
        return centre(self.hex)[0]

    @property
    def y(self) -> int:
        return centre(self.hex)[1]

    @property
    def ring(self) -> int:
        """Two rings of reach touch where the ranges meet."""
        return WIDTH * self.arms.reach

    @property
    def initials(self) -> str:
        first, *rest = self.name.split()
        if rest:
            return first[0] + rest[-1][0]
        return first[:2]


def token(fight_state: FightState, fighter: Fighter) -> Token:
    stats = fight_state.stats(fighter)
    character_id, body = None, None
    if fight_state.runs(fighter):
        character_id, body = fighter.character_id, stats.body
    return Token(
        pk=fighter.pk,
        name=fight_state.name(fighter),
        side=fighter.side,
        hex=fighter.hex,
        state=stats.state,
        arms=stats.combatant.arms,
        tags=_tags(fight_state, fighter),
        pyramid=_pyramid(fight_state, fighter),
        dealt=fighter.dealt,
        injuries=stats.body.injuries,
        character=character_id,
        body=body,
        unseen=fighter.hidden or _arrives_later(fight_state, fighter),
    )


def _arrives_later(fight_state: FightState, fighter: Fighter) -> bool:
    """While a fight is being prepared, those of its first round count as there."""
    return fighter.arrives > max(fight_state.fight.round, 1)


def _tags(fight_state: FightState, fighter: Fighter) -> list[str]:
    stats = fight_state.stats(fighter)
    tags = []
    if fighter.hidden:
        tags.append("out of sight")
    if stats.public_name != fight_state.name(fighter):
        tags.append(f"known as {stats.public_name}")
    if _arrives_later(fight_state, fighter):
        tags.append(f"arrives in round {fighter.arrives}")
    if stats.is_retired:
        tags.append("retired")
    if fighter.shaken:
        tags.append("refuses to fight")
    if fight_state.untouchable(fighter) and fight_state.fight.running:
        tags.append("just got free")
    if fighter.maneuver:
        tags.append(f"maneuver {fighter.maneuver}")
    if fighter.exposed:
        tags.append(f"exposed {fighter.exposed}")
    return tags


def _pyramid(fight_state: FightState, fighter: Fighter) -> list[Row]:
    pyramid = fight_state.stats(fighter).pyramid
    if not pyramid:
        return []
    rank = fight_state.combatant(fighter).ability.rank
    rows = []
    for row, healths in enumerate(pyramid.left):
        dv = None
        if any(healths) and not pyramid.unconscious:
            dv = difficulty(rank, pyramid.modifiers(row, fighter.exposed)).value
        stones = [str(Aim(fighter, (row, place))) if health else None for place, health in enumerate(healths)]
        rows.append(Row(dv, stones))
    return rows


@dataclass(frozen=True)
class Tie:
    """One of the selected fighter's engagements."""

    foe: int
    name: str
    closed: bool | None
    """None where neither weapon is the shorter."""


@dataclass(frozen=True)
class Selection:
    """What the selected fighter, whom the viewer runs, can do."""

    token: Token
    is_their_turn: bool
    hexes_left: int
    moves: str
    engagements: str
    stops: str
    can_engage: list[tuple[int, str]]
    engaged: list[Tie]
    may_leave: bool
    leaving: str
    flanked: str
    is_retainer: bool
    no_shot: str
    helpless: list[tuple[int, str]]
    weapons: list[tuple[int, str]]

    @property
    def targets(self) -> list[int]:
        """The foes whom a tap on the map engages."""
        if not self.is_their_turn:
            return []
        return [pk for pk, _ in self.can_engage]


def selection(fight_state: FightState, fighter: Fighter) -> Selection:
    options = movement.Options(steps={}, stopped_by={}, engage_from={})
    foes = []
    if fight_state.fight.running and fight_state.fight.has_map:
        options = movement.options(fight_state, fighter)
        foes = list(options.engage_from)
    elif fight_state.fight.running:
        foes = movement.open_foes(fight_state, fighter)
    meeting_hexes = {there for hexes in options.engage_from.values() for there in hexes}
    weapons = []
    if deeds.may(fight_state, fighter, Deed.CHANGE_GEAR):
        weapons = list(fight_state.kit(fighter).spare_weapons)
    return Selection(
        token=token(fight_state, fighter),
        is_their_turn=fight_state.has_the_move(fighter),
        hexes_left=max(0, fight_state.stats(fighter).speed - fighter.moved),
        moves=outline(there for there, steps in options.steps.items() if steps),
        engagements=dots(meeting_hexes - set(options.stopped_by)),
        stops=outline(options.stopped_by),
        can_engage=[(foe.pk, fight_state.name(foe)) for foe in foes],
        engaged=[
            _tie(fight_state, fighter, foe, link.distance) for foe, link in fight_state.engaged_with(fighter).items()
        ],
        may_leave=deeds.may(fight_state, fighter, Deed.LEAVE),
        leaving=fighter.leaving,
        flanked=fighter.flanked,
        is_retainer=fight_state.is_retainer(fighter),
        no_shot=deeds.why_not(fight_state, fighter, Deed.SHOOT),
        helpless=[(foe.pk, fight_state.name(foe)) for foe in attacks.helpless(fight_state, fighter)],
        weapons=weapons,
    )


def _tie(fight_state: FightState, fighter: Fighter, foe: Fighter, distance: int) -> Tie:
    arms, foes_arms = fight_state.arms(fighter), fight_state.arms(foe)
    meeting = reach.meeting(arms, foes_arms)
    both_hurt_at = min(reach.hurting(arms, foes_arms) or meeting, reach.hurting(foes_arms, arms) or meeting)
    closed = None
    if both_hurt_at < meeting:
        closed = distance <= both_hurt_at
    return Tie(foe.pk, fight_state.name(foe), closed)


@dataclass(frozen=True)
class Drawing:
    view_box: str
    walls: str
    links: str
    badges: list[tuple[int, int, int]]
    """Each clash's number, and where it is drawn."""
    edge: str = EDGE


def drawing(fight_state: FightState, clashes: list[Clash]) -> Drawing:
    links = [
        _line([fight_state.fighters[link.attacker_id].hex, fight_state.fighters[link.defender_id].hex])
        for link in fight_state.links()
    ]
    badges = []
    for number, clash in enumerate(clashes, 1):
        x, y = centre(clash.hub.hex)
        badges.append((number, x + 13, y - 14))
    view_box = _view_box([fighter.hex for fighter in fight_state.fighters.values()])
    return Drawing(view_box, walls=outline(sorted(fight_state.walls)), links="".join(links), badges=badges)


def _view_box(occupied: list[Hex]) -> str:
    """Around everyone, with a margin, and never smaller than eleven hexes by ten."""
    centres = [centre(there) for there in occupied or [Hex(0, 0)]]
    xs = [x for x, _ in centres]
    ys = [y for _, y in centres]
    width = max(max(xs) - min(xs) + 3 * WIDTH, 11 * WIDTH)
    height = max(max(ys) - min(ys) + 4 * ROW, 10 * ROW)
    left = (min(xs) + max(xs) - width) // 2
    top = (min(ys) + max(ys) - height) // 2
    return f"{left} {top} {width} {height}"
