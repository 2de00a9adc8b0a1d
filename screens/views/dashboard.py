"""The GM's dashboard."""

from django.http import HttpRequest, HttpResponse

from campaigns.actions import campaign as campaign_actions
from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_page
from campaigns.web.responses import page
from characters.models import Skill
from characters.queries import lookups, sheets
from combat.queries.abilities import offers
from screens.dock_form import DockForm
from screens.queries import party
from screens.regions import dashboard as regions
from screens.regions import scene, threads, tonight
from screens.regions.last_time import last_time
from screens.views import sheet


@member_page
def dashboard(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """A campaign's front page: the dashboard for the GM, and a player's own sheet."""
    if not viewer.is_gm:
        return sheet.main_page(request, viewer, None)
    test = DockForm(viewer, request.GET).docked_test()
    picked = (test.character_id, test.skill_id) if test else None
    return page(
        request,
        viewer,
        "screens/dashboard.html",
        guide=regions.guide(viewer) if viewer.campaign.shows_guide else "",
        party=regions.party(viewer, picked),
        dock=regions.dock(viewer, test),
        whereabouts=scene.heading(viewer, party.has_members(viewer)),
        scene=scene.on_the_table(viewer),
        needs_you=regions.needs_you(viewer),
        last_time=last_time(request, viewer),
        tonight=tonight.card(viewer),
        threads=threads.on_the_table(viewer),
        coming_up=regions.coming_up(viewer),
        log=regions.log(viewer),
    )


@gm_page
def character_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    """All of a character's skills, and all that the GM does to them."""
    character = lookups.character(viewer, pk)
    return page(
        request,
        viewer,
        "screens/dashboard/character.html",
        character=character,
        skills=sheets.skills_of(character, Skill.objects.filter(campaign=viewer.campaign), viewer.house),
        offers=offers(viewer, character),
        doing=party.outlook(viewer).doing.get(character.pk, ""),
    )


@gm_action
def put_guide_away(request: HttpRequest, action: Action) -> None:
    campaign_actions.put_guide_away(action)
