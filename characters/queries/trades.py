"""What a trade leaves open, and what it gives once that is chosen. The builder and the NPC generator share this."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from campaigns.viewer import Viewer
from characters.models import Faction, Skill, Style, Trade, TradeGear, TradeSkill, Weapon, WeaponSet
from characters.models.progress import LONGEST_LABELS
from characters.queries.styles import with_weapon_sets
from rulebook.dice import Die, pick
from rulebook.ladder import THIRD, Ladder

T = TypeVar("T")


@dataclass
class Stint:
    """One trade, with its choices made."""

    trade: Trade
    skills: list[Skill] = field(default_factory=list)
    labels: dict[Skill, str] = field(default_factory=dict)
    faction: Faction | None = None
    weapons: list[Weapon] = field(default_factory=list)
    answer: str = ""
    real_funds: int | None = None
    chosen_styles: list[Style] = field(default_factory=list)

    @property
    def styles(self) -> list[Style]:
        """Those that the trade teaches, and any that was chosen."""
        taught = [grant.style for grant in self.trade.grants.all() if grant.style and grant.style.skill in self.skills]
        return [*taught, *self.chosen_styles]

    @property
    def gear(self) -> list[Weapon | str]:
        given = [gear for gear in self.trade.gear.all() if not gear.choice and self.qualifies_for(gear)]
        return [*self.weapons, *(gear.weapon or gear.name for gear in given)]

    def qualifies_for(self, gear: TradeGear) -> bool:
        """Some gear comes only with a certain skill."""
        return gear.only_with is None or gear.only_with in self.skills

    def label(self, skill: Skill) -> list[str]:
        """A Thaumaturge's faith and a fighter's style label their skills, beside what was typed."""
        found = [style.name for style in self.styles if style.skill == skill]
        if typed := self.labels.get(skill):
            found.append(typed)
        if skill.role == Skill.Role.THAUMATURGE and self.faction and self.faction.kind == Faction.Kind.FAITH:
            found.append(self.faction.name)
        return found


def notches(stints: Sequence[Stint], ladder: Ladder, raised: Sequence[Skill] = ()) -> Counter[Skill]:
    """Each trade gives one notch in each of its skills, and trades stack. Those `raised` reach the third rank."""
    given = Counter(skill for stint in stints for skill in stint.skills)
    within_the_top = Counter({skill: min(count, ladder.top) for skill, count in given.items()})
    return within_the_top | Counter(dict.fromkeys(raised, ladder[THIRD].notches))


def labels(stints: Sequence[Stint], skill: Skill) -> str:
    found = (label for stint in stints if skill in stint.skills for label in stint.label(skill))
    return ", ".join(dict.fromkeys(found))[:LONGEST_LABELS]


class Catalogue:
    """A campaign's trades, and everything that their choices range over, as far as the viewer may know it."""

    def __init__(self, viewer: Viewer) -> None:
        self.campaign = campaign = viewer.campaign
        related = ("grants__options", "grants__style__skill", "gear__weapon", "gear__only_with")
        self.trades = list(Trade.objects.filter(campaign=campaign).prefetch_related(*related))
        self.skills = list(Skill.objects.filter(campaign=campaign))
        self.weapons = list(Weapon.objects.filter(campaign=campaign).select_related("skill"))
        factions = Faction.objects.filter(campaign=campaign)
        if not viewer.is_gm:
            factions = factions.filter(secret=False)
        self.factions = list(factions)
        links = Trade.factions.through.objects.filter(trade__campaign=campaign)
        self._listed = set(links.values_list("trade_id", "faction_id"))

    @cached_property
    def styles(self) -> list[Style]:
        return with_weapon_sets(Style.objects.filter(campaign=self.campaign))

    def styles_for(self, stint: Stint, known: Sequence[Style]) -> list[Style]:
        """Those of its Combatant skills for which the trade teaches no style of its own."""
        taught = [style.skill for style in stint.styles]
        skills = [skill for skill in stint.skills if skill.role == Skill.Role.COMBATANT and skill not in taught]
        if not skills:
            return []
        return [style for style in self.styles if style.skill in skills and style not in known]

    def weapon_sets_for(self, styles: Sequence[Style], under: int) -> list[WeaponSet]:
        sets = (weapon_set for style in self.styles if style in styles for weapon_set in style.weapon_sets.all())
        return [weapon_set for weapon_set in sets if weapon_set.weapons.all() and weapon_set.price < under]

    def factions_for(self, trade: Trade) -> list[Faction]:
        return [
            faction
            for faction in self.factions
            if (trade.pk, faction.pk) in self._listed or trade.faction_kind in ("any", faction.kind)
        ]

    def fixed_skills(self, trade: Trade) -> list[Skill]:
        given = (grant for grant in trade.grants.all() if grant not in self.open_grants(trade))
        return list(dict.fromkeys(skill for grant in given for skill in grant.options.all()))

    def open_grants(self, trade: Trade) -> list[TradeSkill]:
        """Those with a choice, the free ones last, since they exclude what the others gave."""
        grants = [grant for grant in trade.grants.all() if not 0 < len(grant.options.all()) <= grant.count]
        return sorted(grants, key=lambda grant: not grant.options.all())

    def skills_for(self, grant: TradeSkill, taken: Sequence[Skill]) -> list[Skill]:
        return [skill for skill in grant.options.all() or self.skills if skill not in taken]

    def weapons_for(self, gear: TradeGear) -> list[Weapon]:
        if gear.choice == TradeGear.Choice.RANGED:
            return [weapon for weapon in self.weapons if weapon.range]
        return [weapon for weapon in self.weapons if gear.under and weapon.price < gear.under]

    def at_random(self, trade: Trade, die: Die) -> Stint:
        stint = Stint(trade, self.fixed_skills(trade))
        for grant in self.open_grants(trade):
            for _ in range(grant.count):
                if skills := self.skills_for(grant, stint.skills):
                    stint.skills.append(_any_of(skills, die))
        if factions := self.factions_for(trade):
            stint.faction = _any_of(factions, die)
        for gear in trade.gear.all():
            weapons = self.weapons_for(gear)
            if weapons and stint.qualifies_for(gear):
                stint.weapons.append(_any_of(weapons, die))
        return stint


def _any_of(options: Sequence[T], die: Die) -> T:
    return options[pick(die, len(options))]
