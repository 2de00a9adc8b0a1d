"""The rules, in our own words and with this campaign's values. It never reads the bestiary."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from campaigns.viewer import Viewer
from characters.models import Armour, Trade, TradeGear
from characters.queries import conditions
from characters.queries.trades import Catalogue
from combat.queries import terrain
from rulebook import blackjack, health, insight
from rulebook.house import House
from rulebook.ladder import AnyRank
from rulebook.skill_tests import Ability

APTITUDES = range(1, 7)
USUAL_APTITUDE = 3


@dataclass(frozen=True)
class RankRow:
    rank: AnyRank
    criticals: int
    health: int
    odds: list[Fraction]
    """Against a task of each rank."""


@dataclass(frozen=True)
class TradeRow:
    """A trade, with what it gives in words."""

    trade: Trade
    skills: str
    joins: str
    benefit: str
    gear: list[str]


@dataclass(frozen=True)
class Chapter:
    anchor: str
    title: str
    icon: str
    hue: str
    file: str

    @property
    def template(self) -> str:
        return f"screens/rules/{self.file}.html"


CHAPTERS = (
    Chapter("tests", "Ranks and tests", "dices", "blue", "ranks"),
    Chapter("odds", "Odds", "diff", "green", "odds"),
    Chapter("tallies", "Tallies and insight", "tally-4", "ochre", "tallies"),
    Chapter("health", "Health and injuries", "heart", "rose", "health"),
    Chapter("conditions", "Conditions", "zap", "umber", "conditions"),
    Chapter("clashes", "Fights", "swords", "slate", "fights"),
    Chapter("abilities", "Abilities", "sparkle", "ochre", "abilities"),
    Chapter("downtime", "Downtime and cities", "hourglass", "teal", "downtime"),
    Chapter("retainers", "Hirelings and followers", "users", "umber", "retainers"),
    Chapter("herblore", "Herblore", "droplets", "green", "herblore"),
    Chapter("gambling", "The arena and the casino", "spade", "rose", "gambling"),
    Chapter("skills", "Skills", "sparkle", "blue", "skills"),
    Chapter("trades", "Trades", "anchor", "teal", "trades"),
    Chapter("gear", "Money and gear", "coins", "ochre", "gear"),
)


def figures(viewer: Viewer, aptitude: int = USUAL_APTITUDE) -> dict[str, Any]:
    """What the chapters' prose and charts are filled in with. It all follows from the house rules."""
    house = viewer.house
    return {
        "house": house,
        "ladder": house.ladder,
        "default_house": House(),
        "natural_odds": blackjack.natural_odds(house),
        "cost_at_three": insight.cost(3, house),
        "aptitudes": APTITUDES,
        "aptitude": aptitude,
        "ranks": [_rank_row(rank, aptitude, house) for rank in house.ladder],
    }


def world_lists(viewer: Viewer) -> dict[str, Any]:
    """The campaign's own skills, trades and gear."""
    catalogue = Catalogue(viewer)
    return {
        "skills": catalogue.skills,
        "trades": [_trade_row(viewer, catalogue, trade) for trade in catalogue.trades],
        "styles": catalogue.styles,
        "conditions": conditions.known_to(viewer),
        "grounds": terrain.kinds_known_to(viewer),
        "weapons": catalogue.weapons,
        "armour": Armour.objects.filter(campaign=viewer.campaign).order_by("dr"),
    }


def _rank_row(rank: AnyRank, aptitude: int, house: House) -> RankRow:
    ability = Ability(rank.notches, aptitude, house.ladder)
    return RankRow(
        rank=rank,
        criticals=house.criticals(rank),
        health=health.full_health(rank.notches, house).value,
        odds=[ability.odds(task.dv) for task in house.ladder],
    )


def _trade_row(viewer: Viewer, catalogue: Catalogue, trade: Trade) -> TradeRow:
    return TradeRow(
        trade=trade,
        skills=_skills_in_words(catalogue, trade),
        joins=_factions_in_words(catalogue, trade),
        benefit=trade.benefit.replace("{", "").replace("}", ""),  # Braces mark the dice that are rolled.
        gear=[_gear_in_words(viewer, gear) for gear in trade.gear.all()],
    )


def _skills_in_words(catalogue: Catalogue, trade: Trade) -> str:
    parts = []
    if fixed := catalogue.fixed_skills(trade):
        parts.append(", ".join(str(skill) for skill in fixed))
    for grant in catalogue.open_grants(trade):
        options = ", ".join(str(skill) for skill in grant.options.all())
        parts.append(f"{grant.count} of {options or 'the other skills'}")
    return "; ".join(parts)


def _factions_in_words(catalogue: Catalogue, trade: Trade) -> str:
    if trade.faction_kind == "any":
        if trade.faction_optional:
            return "any group or none"
        return "any group"
    names = []
    for faction in catalogue.factions_for(trade):
        if faction.invented:
            names.append(f"{faction} (invented)")
        else:
            names.append(str(faction))
    words = " or ".join(names) or "no group"
    if trade.faction_optional:
        words += ", or none"
    return words


def _gear_in_words(viewer: Viewer, gear: TradeGear) -> str:
    words = str(gear.name or gear.weapon or gear.get_choice_display())
    if gear.under:
        words += f" ({viewer.coins(gear.under)})"
    if gear.only_with:
        words += f", if {gear.only_with}"
    return words
