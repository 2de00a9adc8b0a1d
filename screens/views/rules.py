"""The rules, in our own words and with this campaign's values. It never reads the bestiary."""

from dataclasses import dataclass
from fractions import Fraction

from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from campaigns.web.access import member_page
from campaigns.web.fields import asked_number
from campaigns.web.responses import page
from characters.models import Armour, Trade, TradeGear
from characters.queries.trades import Catalogue
from rulebook import blackjack, health, insight
from rulebook.house import House
from rulebook.ranks import Rank
from rulebook.skill_tests import Ability

APTITUDES = range(1, 7)
USUAL_APTITUDE = 3


@dataclass(frozen=True)
class RankRow:
    rank: Rank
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


@member_page
def rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    house = viewer.house
    catalogue = Catalogue(viewer)
    aptitude = min(asked_number(request, "aptitude") or USUAL_APTITUDE, max(APTITUDES))
    return page(
        request,
        viewer,
        "screens/rules/page.html",
        house=house,
        default_house=House(),
        natural_odds=blackjack.natural_odds(house),
        cost_at_three=insight.cost(3, house),
        aptitudes=APTITUDES,
        aptitude=aptitude,
        ranks=[_rank_row(rank, aptitude, house) for rank in Rank],
        skills=catalogue.skills,
        trades=[_trade_row(viewer, catalogue, trade) for trade in catalogue.trades],
        weapons=catalogue.weapons,
        armour=Armour.objects.filter(campaign=viewer.campaign).order_by("dr"),
    )


def _rank_row(rank: Rank, aptitude: int, house: House) -> RankRow:
    ability = Ability(rank.notches, aptitude)
    return RankRow(
        rank=rank,
        criticals=house.criticals(rank),
        health=health.full_health(rank.notches, house).value,
        odds=[ability.odds(task.dv) for task in Rank],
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
