"""The rules page, and the GM's own rulings on it."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.log.resending import sends_of
from campaigns.viewer import Viewer
from campaigns.web.access import Step, gm_prepared_action, member_page
from campaigns.web.fields import asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from journal.actions import prose as prose_actions
from journal.actions.rulings import SectionsRuling
from journal.text_forms import RulingForm
from screens.queries import rulings
from screens.queries.rule_sections import sections_in
from screens.queries.rules import APTITUDES, CHAPTERS, USUAL_APTITUDE, figures, world_lists


@member_page
def rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    aptitude = min(asked_number(request, "aptitude") or USUAL_APTITUDE, max(APTITUDES))
    context = figures(viewer, aptitude) | world_lists(viewer)
    context |= {"chapters": CHAPTERS, "sections_in": sections_in, "rulings": rulings.by_section(viewer)}
    return page(request, viewer, "screens/rules/page.html", **context)


@gm_prepared_action
def save_ruling(request: HttpRequest, viewer: Viewer, section: str) -> Step:
    heading = rulings.heading_of(viewer, section)
    if not heading:
        raise Http404
    typing = valid(RulingForm(viewer, request.POST)).typing()
    place = SectionsRuling(section, heading)
    prepared = prose_actions.prepare(viewer, place, typing, sends_of(request, viewer.member))
    return lambda action: prose_actions.save(action, prepared)
