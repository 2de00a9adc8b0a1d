"""The character builder, for the GM and for players."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.text.alphabet import name_order
from campaigns.viewer import Viewer
from campaigns.web.access import member_action, member_page
from campaigns.web.fields import asked
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import building
from characters.forms.building import BuilderForm
from characters.models import Character, Skill
from characters.queries import trades
from rulebook.health import Body, full_health
from rulebook.ranks import APTITUDES
from rulebook.skill_tests import Ability


@member_page
def builder(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = BuilderForm(viewer, asked(request, max_injuries=2, **dict.fromkeys(APTITUDES, 3)))
    draft, notches = Character(**form.values()), trades.notches(form.stints, form.raised_skills)
    athlete = max((count for skill, count in notches.items() if skill.role == Skill.Role.ATHLETE), default=0)
    health = full_health(athlete, viewer.house).value
    skills = [
        (skill, Ability(count, getattr(draft, skill.aptitude)), trades.labels(form.stints, skill))
        for skill, count in sorted(notches.items(), key=lambda pair: (-pair[1], name_order(pair[0].name)))
    ]
    years = sum(stint.trade.years for stint in form.stints)
    body = Body(health, draft.max_injuries, health)
    return page(
        request, viewer, "characters/builder.html", form=form, draft=draft, skills=skills, body=body, years=years
    )


@member_action
def build(request: HttpRequest, action: Action) -> str:
    form = valid(BuilderForm(action, request.POST))
    return action.url("sheet", building.build(action, form.stints, form.raised_skills, **form.values()).pk)
