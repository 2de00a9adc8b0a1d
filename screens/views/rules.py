"""The rules, in our own words and with this campaign's values. It never reads the bestiary."""

from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from campaigns.web.access import member_page
from campaigns.web.fields import asked_number
from campaigns.web.responses import page
from characters.models import Armour, Trade
from characters.queries.trades import Catalogue
from rulebook import blackjack, health, insight
from rulebook.house import House
from rulebook.ranks import Rank
from rulebook.skill_tests import Ability


@member_page
def rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    house, catalogue = viewer.house, Catalogue(viewer)
    aptitude = min(max(asked_number(request, "aptitude") or 3, 1), 6)
    return page(
        request,
        viewer,
        "reference/page.html",
        house=house,
        usual=House(),
        natural_odds=blackjack.natural_odds(house),
        ranks=[(rank, house.criticals(rank), health.full_health(rank.notches, house).value) for rank in Rank],
        aptitude=aptitude,
        chart=[(rank, [Ability(rank.notches, aptitude).odds(task.dv) for task in Rank]) for rank in Rank],
        cost_at_three=insight.cost(3, house),
        catalogue=catalogue,
        trades=[(trade, catalogue.factions_for(trade), _skills(catalogue, trade)) for trade in catalogue.trades],
        armour=Armour.objects.filter(campaign=viewer.campaign).order_by("dr"),
    )


def _skills(catalogue: Catalogue, trade: Trade) -> str:
    choices = [
        f"{grant.count} of {', '.join(map(str, grant.options.all())) or 'the other skills'}"
        for grant in catalogue.open_grants(trade)
    ]
    return "; ".join(filter(None, [", ".join(map(str, catalogue.fixed_skills(trade))), *choices]))
