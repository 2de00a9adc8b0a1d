"""The trades, entertainments and weapons with which the workshop tells what the rules lead to."""

from collections import defaultdict
from dataclasses import dataclass, replace

from campaigns.viewer import Viewer
from characters.models import Skill, Trade, Weapon
from characters.queries.trades import Catalogue
from cities.models import BlockKind
from rulebook.reach import FISTS, Arms

MOST_TRADES = 4
USUAL_WEAPON = "sword"


@dataclass(frozen=True)
class Pastime:
    """Someone fresh from a trade, at the entertainment that suits them best."""

    trade: Trade
    place: BlockKind
    notches: tuple[int, ...]
    """In each skill that the place's tallies may fall in."""

    @property
    def trained_share(self) -> float:
        return sum(self.notches) / len(self.notches)


@dataclass(frozen=True)
class Examples:
    pastimes: list[Pastime]
    """The first is that of the trade with the most fighting skills."""
    weapons: dict[int, list[str]]
    """Their names, by their damage."""
    usual_weapon: Arms


def examples_of(viewer: Viewer) -> Examples:
    catalogue = Catalogue(viewer)
    weapons = defaultdict(list, {FISTS.damage: [FISTS.name.capitalize()]})
    usual = _usual_weapon(catalogue.weapons)
    for weapon in sorted(catalogue.weapons, key=lambda weapon: (weapon.name != usual.name, weapon.range)):
        weapons[weapon.damage].append(weapon.name)
    places = list(BlockKind.objects.filter(campaign=viewer.campaign).order_by("-gambling", "name", "pk"))
    trades = sorted(catalogue.trades, key=lambda trade: (not trade.core, -_fighting_skills(catalogue, trade)))
    pastimes = [_best_pastime(catalogue, trade, places) for trade in trades[:MOST_TRADES]]
    return Examples([pastime for pastime in pastimes if pastime], dict(weapons), usual)


def _fighting_skills(catalogue: Catalogue, trade: Trade) -> int:
    return sum(skill.role == Skill.Role.COMBATANT for skill in catalogue.fixed_skills(trade))


def _best_pastime(catalogue: Catalogue, trade: Trade, places: list[BlockKind]) -> Pastime | None:
    """Where the fewest tallies fall in untrained skills, which insight cannot raise."""
    first_places: dict[str, BlockKind] = {}
    for place in sorted(places, key=lambda place: len(place.descriptors)):
        for descriptor in place.descriptors:
            first_places.setdefault(descriptor, place)
    pastimes = []
    for descriptor, place in first_places.items():
        trained = _skills_given(catalogue, trade, descriptor)
        notches = tuple(int(skill in trained) for skill in catalogue.skills if descriptor in skill.descriptors)
        if notches:
            pastimes.append(Pastime(trade, place, notches))
    return max(pastimes, key=lambda pastime: pastime.trained_share, default=None)


def _skills_given(catalogue: Catalogue, trade: Trade, descriptor: str) -> list[Skill]:
    """Where the trade leaves a choice, skills of that descriptor are taken."""
    skills = catalogue.fixed_skills(trade)
    for grant in catalogue.open_grants(trade):
        options = sorted(catalogue.skills_for(grant, skills), key=lambda skill: descriptor not in skill.descriptors)
        skills += options[: grant.count]
    return skills


def _usual_weapon(weapons: list[Weapon]) -> Arms:
    """The sword, or in a world without one, a weapon of middling damage."""
    if not weapons:
        return replace(FISTS, name="fist")
    swords = [weapon for weapon in weapons if weapon.name.casefold() == USUAL_WEAPON]
    by_damage = sorted(swords or weapons, key=lambda weapon: weapon.damage)
    weapon = by_damage[len(by_damage) // 2]
    return Arms(weapon.name, weapon.damage, weapon.reach, weapon.range)
