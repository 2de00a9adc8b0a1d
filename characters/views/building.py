"""The character builder, for the GM and for players."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import member_action, member_page
from campaigns.web.fields import asked
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import building
from characters.forms.building import BuilderForm
from characters.models import Character
from characters.queries.colours import next_colour
from characters.queries.previews import preview_of
from rulebook.ranks import APTITUDES


@member_page
def builder(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = BuilderForm(viewer, asked(request, max_injuries=2, **dict.fromkeys(APTITUDES, 3)))
    draft = Character(colour=next_colour(viewer.campaign), **form.values())
    preview = preview_of(draft, form.stints, form.raised_skills, viewer.house)
    form.forget_unanswered()
    return page(request, viewer, "characters/builder.html", form=form, preview=preview)


@member_action
def build(request: HttpRequest, action: Action) -> str:
    form = valid(BuilderForm(action, request.POST))
    character = building.build(action, form.stints, form.raised_skills, **form.values())
    return action.url("sheet", character.pk)
