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
WIDTH, ROW = 36, 30


def centre(at: Hex) -> tuple[int, int]:
    return WIDTH * at.q + WIDTH // 2 * at.r, ROW * at.r


def outline(hexes: Iterable[Hex]) -> str:
    """Any number of hexes as one SVG path."""
    return "".join(f"M{x} {y - 20}l18 10v20l-18 10-18-10v-20z" for x, y in map(centre, hexes))


def dots(hexes: Iterable[Hex]) -> str:
    return "".join(f"M{x} {y}h0" for x, y in map(centre, hexes))


EDGE = "M" + "L".join("{} {}".format(*centre(Hex(q * RADIUS, r * RADIUS))) for q, r in Hex(0, 0).neighbours()) + "z"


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
        return first[0] + rest[-1][0] if rest else first[:2]


def token(field: FightState, fighter: Fighter) -> Token:
    character, own = fighter.character, field.runs(fighter)
    tags = {
        "out of sight": fighter.hidden,
        f"known as {character.public_name}": character.public_name != field.name(fighter),
        f"arrives in round {fighter.arrives}": fighter.arrives > max(field.fight.round, 1),
        "retired": character.status == character.Status.RETIRED,
        "refuses to fight": fighter.shaken,
        "just got free": field.fight.running and field.untouchable(fighter),
        f"maneuver {fighter.maneuver}": fighter.maneuver,
        f"exposed {fighter.exposed}": fighter.exposed,
    }
    return Token(
        fighter.pk,
        field.name(fighter),
        fighter.side,
        fighter.hex,
        character.state,
        field.arms(fighter),
        [tag for tag, applies in tags.items() if applies],
        _pyramid(field, fighter),
        fighter.dealt,
        len(character.injury_list),
        character.pk if own else None,
        character.body(field.house) if own else None,
        fighter.hidden or fighter.arrives > max(field.fight.round, 1),
    )


def _pyramid(field: FightState, fighter: Fighter) -> list[Row]:
    stack = fighter.character.pyramid(field.house)
    if not stack:
        return []
    rank = field.combatant(fighter).ability.rank
    return [
        Row(
            difficulty(rank, stack.modifiers(row, fighter.exposed)).value
            if any(line) and not stack.unconscious
            else None,
            [str(Aim(fighter, (row, place))) if left else None for place, left in enumerate(line)],
        )
        for row, line in enumerate(stack.left)
    ]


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


def selection(field: FightState, fighter: Fighter, own: Token) -> Selection:
    fight, engaged = field.fight, field.engaged_with(fighter)
    options, foes = movement.Options({}, {}, {}), []
    if fight.running and fight.has_map:
        options = movement.options(field, fighter)
        foes = list(options.engage_from)
    elif fight.running:
        foes = movement.open_foes(field, fighter)
    items = fighter.character.items.exclude(weapon=None).exclude(weapon=fighter.character.weapon)
    if not deeds.may(field, fighter, Deed.CHANGE_GEAR):
        items = items.none()
    ties = []
    for foe, link in engaged.items():
        arms = (own.arms, field.arms(foe))
        closest = min(reach.hurting(a, b) or reach.meeting(a, b) for a, b in (arms, arms[::-1]))
        ties.append(Tie(foe.pk, field.name(foe), link.distance <= closest if closest < reach.meeting(*arms) else None))
    return Selection(
        own,
        field.has_the_move(fighter),
        max(0, fighter.character.speed(field.house) - fighter.moved),
        outline(there for there, steps in options.steps.items() if steps),
        dots({there for spots in options.engage_from.values() for there in spots} - set(options.stopped_by)),
        outline(options.stopped_by),
        [(foe.pk, field.name(foe)) for foe in foes],
        ties,
        deeds.may(field, fighter, Deed.LEAVE),
        fighter.leaving,
        fighter.flanked,
        bool(field.service(fighter)),
        deeds.why_not(field, fighter, Deed.SHOOT),
        [(one.pk, field.name(one)) for one in attacks.helpless(field, fighter)],
        [(item.pk, item.label) for item in items.select_related("weapon")],
    )


@dataclass(frozen=True)
class Drawing:
    view_box: str
    walls: str
    links: str
    badges: list[tuple[int, int, int]]
    """Each clash's number, and where it is drawn."""
    edge: str = EDGE


def drawing(field: FightState, clashes: list[Clash]) -> Drawing:
    xs, ys = zip(*[centre(one.hex) for one in field.fighters.values()] or [(0, 0)], strict=True)
    width, height = max(max(xs) - min(xs) + 3 * WIDTH, 11 * WIDTH), max(max(ys) - min(ys) + 4 * ROW, 10 * ROW)
    view_box = f"{(min(xs) + max(xs) - width) // 2} {(min(ys) + max(ys) - height) // 2} {width} {height}"
    ends = [(field.fighters[link.attacker_id].hex, field.fighters[link.defender_id].hex) for link in field.links()]
    links = "".join("M{} {}L{} {}".format(*centre(a), *centre(b)) for a, b in ends)
    badges = [
        (number, centre(one.hub.hex)[0] + 13, centre(one.hub.hex)[1] - 14) for number, one in enumerate(clashes, 1)
    ]
    return Drawing(view_box, outline(field.walls), links, badges)
