"""The kinds of foe that a rehearsal can suggest more of, as they would be once added. Nothing is written."""

from dataclasses import dataclass, replace

from campaigns.viewer import Viewer
from characters.actions.gear import A_QUIVER
from characters.models import Armour, Character, CreatureKind, Weapon
from characters.queries import new_npcs
from combat.models import Fight, Fighter
from combat.queries import loading, rehearsals
from combat.queries.fight_state import FightState
from combat.queries.lining_up import MOST_FIGHTERS, places_for_newcomer
from combat.queries.setups import figures_of
from combat.queries.stats import skill_of, stats_of
from combat.rehearsing.questions import HowMany
from rulebook.battle.setups import Entrant, Figures, Marks, Setup
from rulebook.clash import Side
from rulebook.ground import covered
from rulebook.ladder import AnyRank
from rulebook.risks import Risk, Search


@dataclass(frozen=True)
class FoeKind:
    """A creature of the bestiary, or else goons of one name, rank and gear."""

    name: str
    rank: AnyRank
    weapon: Weapon | None = None
    armour: Armour | None = None
    creature: CreatureKind | None = None

    @classmethod
    def of_creature(cls, viewer: Viewer, creature: CreatureKind) -> "FoeKind":
        return cls(creature.name, viewer.house.ladder[creature.rank], creature=creature)

    @property
    def key(self) -> str:
        """It names the kind in an address, whoever joins or leaves the fight."""
        if self.creature:
            return f"creature-{self.creature.pk}"
        gear = [thing.pk if thing else 0 for thing in (self.weapon, self.armour)]
        return f"goon-{int(self.rank)}-{gear[0]}-{gear[1]}-{self.name}"

    @property
    def label(self) -> str:
        if self.creature:
            return self.name
        gear = [thing.name for thing in (self.weapon, self.armour) if thing]
        return f"{self.name} ({', '.join([self.rank.label, *gear])})"


def in_the_bestiary(viewer: Viewer) -> list[FoeKind]:
    return [FoeKind.of_creature(viewer, kind) for kind in CreatureKind.objects.filter(campaign=viewer.campaign)]


def by_fighter(fight_state: FightState) -> dict[int, FoeKind]:
    """Of the foes who can still fight. A person with a name of their own is of no kind."""
    foes = rehearsals.able(fight_state, Side.FOES)
    characters = Character.objects.with_stats().order_by().in_bulk([foe.character_id for foe in foes])
    kinds = {}
    for foe in foes:
        character = characters.get(foe.character_id)
        if character and character.kind:
            kinds[foe.pk] = FoeKind.of_creature(fight_state.viewer, character.kind)
        elif character and character.is_goon:
            name = character.plain_name or character.name
            kinds[foe.pk] = FoeKind(
                name, character.fighting_rank(fight_state.house), character.weapon, character.armour
            )
    return kinds


def how_many(fight_state: FightState, kind: FoeKind, present: list[int], risk: Risk, target: float) -> HowMany | None:
    """`present` are the fighters of that kind. None if the fight has no foe, and no room for one."""
    now = rehearsals.as_it_stands(fight_state)
    newcomers = _lined_up(fight_state.fight, now.setup, _figures(fight_state, kind))
    other_foes = len(rehearsals.able(fight_state, Side.FOES)) - len(present)
    fewest = -len(present)
    if not other_foes:
        fewest += 1
    if fewest > len(newcomers):
        return None
    return HowMany(now.setup, now.watched, Search(risk, target, fewest, len(newcomers)), tuple(present), newcomers)


def _figures(fight_state: FightState, kind: FoeKind) -> Figures:
    viewer, fight, house = fight_state.viewer, fight_state.fight, fight_state.house
    if kind.creature:
        notches = new_npcs.creature_notches(viewer, kind.creature)
        columns = new_npcs.creature_columns(kind.creature)
    else:
        notches = new_npcs.goon_notches(viewer, kind.rank)
        columns = {"weapon": kind.weapon, "armour": kind.armour}
    character = new_npcs.imagined(viewer, notches, name=kind.name, **columns)
    skill = skill_of(character, loading.combatant_skills(fight.campaign_id), fight.bare, house)
    stats = stats_of(Fighter(character=character, side=Side.FOES), character, skill, fight.bare, house)
    shots_left = 0
    if kind.weapon and kind.weapon.range:
        shots_left = A_QUIVER
    return figures_of(stats, shots_left)


def _lined_up(fight: Fight, setup: Setup, figures: Figures) -> tuple[Entrant, ...]:
    """As many as the fight has room for, where reinforcements would stand. Those who are added together are a squad."""
    blocked, size = setup.ground.blocked, figures.size
    taken = set(blocked).union(*[covered(other.hex, other.figures.size) for other in setup.entrants])
    last_key = max(entrant.pk for entrant in setup.entrants)
    newcomers: list[Entrant] = []
    places = places_for_newcomer(fight, blocked, Side.FOES, size, beside=[])
    while len(setup.entrants) + len(newcomers) < MOST_FIGHTERS:
        if not size:  # Only the small close ranks. For the large, a place that was passed over stays no good.
            places = places_for_newcomer(fight, blocked, Side.FOES, size, [mate.hex for mate in newcomers])
        there = next((place for place in places if place.on_map and taken.isdisjoint(covered(place, size))), None)
        if there is None:
            break
        taken |= covered(there, size)
        pk = last_key + 1 + len(newcomers)
        own = replace(figures, combatant=replace(figures.combatant, id=pk))
        newcomers.append(Entrant(pk, Side.FOES, own, there, Marks(arrives=setup.round)))
    return tuple(newcomers)
