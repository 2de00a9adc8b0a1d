"""The fighters as one viewer sees them. Like the cards, these hold no character."""

from dataclasses import dataclass

from django.template.defaultfilters import pluralize

from characters.crests import Crest
from characters.queries.conditions import ConditionTag
from characters.queries.names import roll_call
from combat.models import Fighter
from combat.queries import attacks, pyramids, short_names, stakes
from combat.queries.attacks import Aim
from combat.queries.fight_state import FightState
from combat.queries.geometry import WIDTH, centre, dots, outline
from combat.queries.pyramids import Row
from combat.queries.stakes import Wound
from combat.queries.terrain import Surface
from rulebook import reach
from rulebook.battle import deeds, movement
from rulebook.battle.deeds import Deed
from rulebook.ground import covered
from rulebook.health import Body, State
from rulebook.hexes import Hex
from rulebook.reach import Arms

TOKEN_RADIUS = 15
SCALES = (1, 2.6, 4.4)
"""Of a token of each size. Its corners stay within its hexes."""
RETAINER_SCALE = 0.8
"""A retainer wears the employer's colour, and may have the same letter."""


@dataclass(frozen=True)
class Token:
    pk: int
    name: str
    crest: Crest
    side: str
    hex: Hex
    state: State
    arms: Arms
    tags: list[str]
    conditions: list[ConditionTag]
    engaged_with: str
    """Like "Pirates A and B", or empty."""
    pyramid: list[Row]
    dealt: int
    injuries: int
    character: int | None
    """This and the body only for a fighter that the viewer runs."""
    body: Body | None
    unseen: bool
    size: int
    underfoot: ConditionTag | None
    """The condition that the ground gives, if the viewer may know of it."""
    serves_the_party: bool
    refuses_to_fight: bool

    @property
    def marked_conditions(self) -> list[ConditionTag]:
        """Those that the map shows, the latest last."""
        if self.underfoot and self.state is not State.DEAD:
            return [self.underfoot, *self.conditions]
        return self.conditions

    @property
    def short_name(self) -> str:
        return short_names.shortened(self.name)

    @property
    def x(self) -> int:
        return centre(self.hex)[0]

    @property
    def y(self) -> int:
        return centre(self.hex)[1]

    @property
    def ring(self) -> int:
        """Two rings of reach touch where the ranges meet."""
        if not self.arms.reach:
            return 0
        return WIDTH * (self.arms.reach + self.size)

    @property
    def scale(self) -> float:
        if self.serves_the_party and not self.size:
            return RETAINER_SCALE
        return SCALES[self.size]

    @property
    def growth(self) -> int:
        """How much farther its edge is from its centre than an ordinary token's."""
        return round(TOKEN_RADIUS * (SCALES[self.size] - 1))

    @property
    def footprint(self) -> str:
        """The hexes that a large body covers, as an SVG path."""
        return outline(sorted(covered(self.hex, self.size)))


def token(fight_state: FightState, fighter: Fighter, surface: Surface | None = None) -> Token:
    stats = fight_state.stats(fighter)
    character_id, body = None, None
    if fight_state.runs(fighter):
        character_id, body = fighter.character_id, stats.body
    return Token(
        pk=fighter.pk,
        name=fight_state.name(fighter),
        crest=fight_state.crest(fighter),
        side=fighter.side,
        hex=fighter.hex,
        state=stats.state,
        arms=stats.combatant.arms,
        tags=_tags(fight_state, fighter),
        conditions=_conditions(fight_state, fighter),
        engaged_with=roll_call(fight_state.name(foe) for foe in fight_state.engaged_with(fighter)),
        pyramid=pyramids.rows(fight_state, fighter),
        dealt=fighter.dealt,
        injuries=stats.body.injuries,
        character=character_id,
        body=body,
        unseen=fighter.hidden or _arrives_later(fight_state, fighter),
        size=stats.size,
        serves_the_party=stats.is_npc and stats.combatant.is_players,
        refuses_to_fight=fighter.shaken,
        underfoot=surface.tag if surface else None,
    )


def _conditions(fight_state: FightState, fighter: Fighter) -> list[ConditionTag]:
    stats = fight_state.stats(fighter)
    if stats.state is State.DEAD:
        return []
    return [tag for tag in stats.condition_tags if fight_state.viewer.is_gm or not tag.secret]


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
        tags.append(f"called shots {_ranks(fighter.maneuver)} easier")
    if fighter.exposed:
        tags.append(f"exposed by {_ranks(fighter.exposed)}")
    return tags


def _ranks(count: int) -> str:
    return f"{count} rank{pluralize(count)}"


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
    helpless: list[tuple[int, str, Wound]]
    damage: int
    armour: int
    """Both with their conditions."""
    weapons: list[tuple[int, str]]

    @property
    def engaged_foes(self) -> list[tuple[int, str]]:
        return [(tie.foe, tie.name) for tie in self.engaged]

    @property
    def targets(self) -> list[int]:
        """The foes whom a tap on the map engages."""
        if not self.is_their_turn:
            return []
        return [pk for pk, _ in self.can_engage]


def selection(fight_state: FightState, fighter: Fighter) -> Selection:
    options = movement.Options[Fighter](steps={}, stopped_by={}, engage_from={})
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
        hexes_left=max(0, fight_state.speed(fighter) - fighter.moved),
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
        helpless=[
            (foe.pk, fight_state.name(foe), stakes.of_sure_blow(fight_state, fighter, Aim(foe)))
            for foe in attacks.helpless(fight_state, fighter)
        ],
        damage=fight_state.combatant(fighter).damage,
        armour=fight_state.combatant(fighter).protection,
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
