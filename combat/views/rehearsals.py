"""The Rehearse card. It only reads, and answers at once with whatever has been played so far."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse

from campaigns.live.regions import Context
from campaigns.viewer import Viewer
from campaigns.web.access import gm_page
from campaigns.web.fields import asked_number
from campaigns.web.posting import is_htmx
from campaigns.web.responses import page
from characters.actions.npcs import MOST_AT_ONCE
from combat.forms.rehearsals import SuggestionForm, reinforcing
from combat.queries import foe_kinds, lookups, rehearsals
from combat.queries.fight_state import FightState
from combat.rehearsing.schedule import Status, schedule


@gm_page
def rehearse(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    """static/js/rehearsal.js keeps asking while it is playing. Without scripts it is a page that reloads itself."""
    fight_state = lookups.shared_fight(viewer, pk)
    take = asked_number(request, "take") or 0
    first = request.GET.get("first")
    figures = _figures(fight_state, first, take)
    can_suggest = rehearsals.can_suggest(fight_state)
    suggestion = None
    if can_suggest and "suggest" in request.GET:
        suggestion = _suggestion(fight_state, SuggestionForm(viewer, request.GET.dict(), fight_state), first, take)
    progresses = [part["progress"] for part in (figures, suggestion) if part and part["progress"]]
    is_playing = any(progress.status is Status.PLAYING for progress in progresses)
    template = "combat/rehearsal.html"
    if is_htmx(request):
        template = "combat/rehearsal/card.html"
    response = page(
        request,
        viewer,
        template,
        fight=fight_state.fight,
        figures=figures,
        suggestion=suggestion,
        can_suggest=can_suggest,
        is_playing=is_playing,
        take=take,
        next_take=1 + max((progress.take for progress in progresses), default=take),
    )
    if is_playing and not is_htmx(request):
        response["Refresh"] = "2"
    return response


def _figures(fight_state: FightState, first: str | None, take: int) -> Context:
    if why_not := rehearsals.why_not(fight_state):
        return {"why_not": why_not, "progress": None}
    question = rehearsals.as_it_stands(fight_state)
    setup = rehearsals.with_first(question.setup, fight_state.fight, first)
    return {
        "progress": schedule.ask((fight_state.fight.campaign_id, "figures"), replace(question, setup=setup), take),
        "company": rehearsals.company(fight_state),
        "first": setup.first,
        "has_walls": bool(setup.ground.blocked),
    }


def _suggestion(fight_state: FightState, form: SuggestionForm, first: str | None, take: int) -> Context:
    if not form.is_valid():
        return {"form": form, "progress": None}
    kind = form.kind()
    present = [pk for pk, its_kind in form.kind_by_fighter.items() if its_kind == kind]
    risk, percent = form.cleaned_data["risk"], form.cleaned_data["percent"]
    question = foe_kinds.how_many(fight_state, kind, present, risk, percent / 100)
    if not question:
        return {"form": form, "progress": None}
    question = replace(question, setup=rehearsals.with_first(question.setup, fight_state.fight, first))
    arrives = max(1, fight_state.fight.round)
    return {
        "form": form,
        "kind": kind,
        "question": question,
        "progress": schedule.ask((fight_state.fight.campaign_id, "suggestion"), question, take),
        "most_at_once": MOST_AT_ONCE,
        "reinforcing": lambda count: reinforcing(kind, count, arrives),
    }
