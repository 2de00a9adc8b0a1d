"""A new fight, and reinforcements, from what the GM picks and types."""

from dataclasses import dataclass

from campaigns.log.action import GM, Action
from characters.actions import npcs, squads
from characters.models import Armour, Character, CreatureKind, Weapon
from characters.queries.names import plural
from characters.queries.squads import default_name
from combat.actions import roster, rounds, saved_maps
from combat.actions.blows import Typed
from combat.models import Fight, SavedMap
from combat.queries.fight_state import FightState
from rulebook.clash import Side
from rulebook.errors import RuleError
from rulebook.ladder import AnyRank

LONGEST_NAME = 70


@dataclass(frozen=True)
class Lineup:
    """Characters who are picked, and goons and creatures to be made on the spot."""

    party: list[Character]
    npcs: list[Character]
    goon_name: str
    goon_count: int
    goon_rank: AnyRank
    goon_weapon: Weapon | None
    goon_armour: Armour | None
    creature: CreatureKind | None
    creature_count: int


@dataclass(frozen=True)
class Opening:
    """How a new fight begins."""

    name: str
    has_map: bool
    starts_engaged: bool
    in_secret: bool
    first: Side | None
    initiative_dice: Typed
    saved_map: SavedMap | None = None


def create(action: Action, lineup: Lineup, opening: Opening) -> Fight:
    """Start a fight at once, or prepare it in secret."""
    if opening.in_secret and any(opening.initiative_dice):
        raise RuleError("Initiative is rolled when the fight starts. Type the dice then.", "party_die")
    if opening.saved_map and not opening.has_map:
        raise RuleError("A saved map needs a fight on the hex map. Pick that, or open ground.", "saved_map")
    made = _make_npcs(action, lineup)
    foes = [*lineup.npcs, *made]
    name = opening.name or _default_name(action, lineup, opening)
    fight = rounds.prepare(action, name, lineup.party, foes, opening.has_map, opening.starts_engaged)
    if opening.saved_map:
        saved_maps.lay_on(action, opening.saved_map, fight)
    if opening.in_secret:
        rounds.keep_secret(action, fight, opening.first)
    elif not foes:
        raise RuleError("Pick or name at least one foe, or prepare the fight and add them later.", "goon")
    else:
        rounds.start(action, FightState(action, fight), opening.first, opening.initiative_dice)
    if made:
        action.tell("people", f"New foes: {', '.join(map(str, made))}.", GM, about=made)
    return fight


def rename(action: Action, fight: Fight, name: str) -> None:
    if fight.round:
        raise RuleError("This fight has started, and the players know it by its name.", "name")
    action.tell("fight", f"“{fight}” is now called “{name}”.", GM, about=[fight])
    fight.name = name
    fight.save(update_fields=["name"])


def reinforce(
    action: Action, fight: Fight, lineup: Lineup, npcs_side: Side, hidden: bool, arrives: int, keeps_alias: bool
) -> None:
    """The party always joins its own side."""
    sides = {Side.PARTY: list(lineup.party), Side.FOES: []}
    sides[npcs_side] += [*lineup.npcs, *_make_npcs(action, lineup)]
    roster.reinforce(action, fight, sides, hidden, arrives, keeps_alias)


def _make_npcs(action: Action, lineup: Lineup) -> list[Character]:
    """The goons and creatures that were asked for. The fight's own lines tell of them."""
    made = []
    if lineup.goon_name:
        goons = npcs.invent(
            action,
            lineup.goon_name,
            lineup.goon_rank,
            lineup.goon_count,
            alias=lineup.goon_name,
            quietly=True,
            weapon=lineup.goon_weapon,
            armour=lineup.goon_armour,
        )
        made += _as_a_squad(action, lineup.goon_name, goons)
    elif lineup.goon_count > 1:
        raise RuleError("Name the new foes, such as Pirate.", "goon")
    if lineup.creature:
        creatures = npcs.spawn(action, lineup.creature, lineup.creature_count, quietly=True)
        made += _as_a_squad(action, lineup.creature.name, creatures)
    return made


def _as_a_squad(action: Action, name_of_one: str, made: list[Character]) -> list[Character]:
    """Several who are made together start as a squad."""
    if len(made) > 1:
        squads.form(action, default_name(action, plural(name_of_one), employer=None), made, employer=None)
    return made


def _default_name(action: Action, lineup: Lineup, opening: Opening) -> str:
    """From the goons or creatures that were asked for. The name of an NPC might be a secret, and a fight's is not."""
    name = "Fight"
    if opening.starts_engaged:
        name = "Clash"
    foes = lineup.goon_name or lineup.creature
    if foes and not opening.in_secret:
        name += f" with {foes}"
    return f"{name}, {action.date()}"[:LONGEST_NAME]
