"""The list of fights, a fight's page, and its course."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_page
from campaigns.web.fields import asked_number, whole_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.queries.lookups import living_party
from combat import regions
from combat.actions import roster, rounds, setting_up
from combat.forms.fights import DiscardForm, NewFightForm, ReinforceForm, RenameForm, SideForm, StartForm
from combat.models import Fight
from combat.queries import lookups
from combat.queries.fight_state import FightState
from combat.queries.squad_choices import squad_choices
from combat.regions import Picked

PAST_FIGHTS_ON_A_PAGE = 30


@member_page
def fights(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """A player with one fight going on is shown that fight."""
    seen = Fight.objects.seen_by(viewer)
    current = list(seen.filter(over=False))
    if not viewer.is_gm and len(current) == 1:
        return _fight_page(request, viewer, current[0])
    past = Paginator(seen.filter(over=True), PAST_FIGHTS_ON_A_PAGE).get_page(asked_number(request, "page"))
    faces = lookups.faces_in(viewer, current)
    return page(request, viewer, "combat/fights.html", current=current, past=past, faces=faces)


@member_page
def fight(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    return _fight_page(request, viewer, lookups.fight(viewer, pk))


def _picked(request: HttpRequest) -> Picked:
    """`?fighter=7` picks a fighter, and `?fighter=squad-7` their squad."""
    asked = request.GET.get("fighter", "")
    return Picked(whole_number(asked.removeprefix("squad-")), with_squad=asked.startswith("squad-"))


def _fight_page(request: HttpRequest, viewer: Viewer, shown: Fight) -> HttpResponse:
    log = regions.log(viewer, shown.pk)
    if shown.over:
        result = regions.result(viewer, shown.pk)
        return page(request, viewer, "combat/summary.html", fight=shown, result=result, log=log)
    asked = _picked(request)
    if viewer.is_gm:
        top = {"head": regions.head(viewer, shown.pk), "round_buttons": regions.round_buttons(viewer, shown.pk)}
    else:
        top = {"banner": regions.banner(viewer, shown.pk, asked)}
    palette = None
    if viewer.is_gm and shown.has_map:
        palette = regions.palette(viewer, shown.pk)
    return page(
        request,
        viewer,
        "combat/fight.html",
        fight=shown,
        picks_a_squad=asked.with_squad,
        latest=regions.latest(viewer, shown.pk),
        earlier=regions.earlier(viewer, shown.pk),
        hex_map=regions.hex_map(viewer, shown.pk, asked),
        palette=palette,
        ground_key=regions.ground_key(viewer, shown.pk),
        roster=regions.roster(viewer, shown.pk, asked),
        selected=regions.selected(viewer, shown.pk, asked),
        requests=regions.requests(viewer),
        steps=regions.steps(viewer, shown.pk),
        pyramids=regions.pyramids(viewer, shown.pk),
        log=log,
        **top,
    )


@gm_page
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """From a sheet it offers one clash for that character, and otherwise a map for the party and its retainers."""
    if who := asked_number(request, "who"):
        initial = {"party": [who], "style": "clash"}
    else:
        retainers = [retainer.pk for retainer in lookups.retainers(viewer).filter(squad=None).living()]
        squads = [choice.squad.pk for choice in squad_choices(viewer) if choice.serves_the_party]
        initial = {"party": living_party(viewer) + retainers, "squads": squads, "style": "map"}
    form = NewFightForm(viewer, initial={**initial, "saved_map": asked_number(request, "map")}, query=request.GET)
    return page(request, viewer, "combat/new.html", form=form)


@gm_action
def create(request: HttpRequest, action: Action) -> str:
    form = valid(NewFightForm(action, request.POST))
    made = setting_up.create(action, form.lineup(), form.opening())
    return action.url("fight", made.pk)


@gm_page
def reinforce_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    shown = lookups.fight(viewer, pk)
    form = ReinforceForm(viewer, initial={"arrives": max(1, shown.round)}, query=request.GET)
    return page(request, viewer, "combat/reinforce.html", form=form, fight=shown)


@gm_action
def reinforce(request: HttpRequest, action: Action, pk: int) -> None:
    fight_state = lookups.open_fight(action, pk)
    form = valid(ReinforceForm(action, request.POST))
    data = form.cleaned_data
    setting_up.reinforce(
        action, fight_state.fight, form.lineup(), data["side"], data["hidden"], data["arrives"], data["keeps_alias"]
    )


@gm_action
def remove_side(request: HttpRequest, action: Action, pk: int) -> None:
    fight_state = lookups.open_fight(action, pk)
    side = valid(SideForm(action, request.POST)).cleaned_data["side"]
    roster.remove(action, fight_state, fight_state.on(side))


@gm_action
def rename(request: HttpRequest, action: Action, pk: int) -> None:
    prepared = lookups.fight(action, pk)
    setting_up.rename(action, prepared, valid(RenameForm(action, request.POST)).cleaned_data["name"])


@gm_action
def start(request: HttpRequest, action: Action, pk: int) -> None:
    fight_state = lookups.open_fight(action, pk)
    form = valid(StartForm(action, request.POST))
    rounds.start(action, fight_state, form.cleaned_data["first"], form.dice())


@gm_action
def advance(request: HttpRequest, action: Action, pk: int, round_: int, phase: int) -> None:
    rounds.end_phase(action, lookups.running_fight(action, pk, round_), phase)


@gm_action
def end(request: HttpRequest, action: Action, pk: int) -> None:
    rounds.end(action, lookups.running_fight(action, pk))


@gm_action
def discard(request: HttpRequest, action: Action, pk: int) -> str:
    fight_state = FightState(action, lookups.fight(action, pk))
    with_foes = valid(DiscardForm(action, request.POST)).cleaned_data["with_foes"]
    rounds.discard(action, fight_state, with_foes)
    return action.url("fights")
