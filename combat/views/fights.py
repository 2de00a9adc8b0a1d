"""The list of fights, a fight's page, and its course."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.log import queries as log_queries
from campaigns.log.action import Action
from campaigns.models import Line
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_page
from campaigns.web.fields import asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import npcs
from characters.models import Character
from characters.queries.lookups import living_party
from combat.actions import roster, rounds
from combat.forms.fights import NewFightForm, ReinforceForm, RemoveSideForm, StartForm
from combat.models import Fight
from combat.queries import board, cards, lookups
from combat.queries.bout_state import warnings_in
from combat.queries.fight_state import FightState
from rulebook.clash import Side
from rulebook.errors import RuleError
from rulebook.hexes import Flank

FIGHTS_LISTED = 30
DECIDED = "The bout is decided. Ending the fight settles the bets."
BEATEN = {Side.FOES: "No foe is standing.", Side.PARTY: "Nobody on the party's side is standing."}


@member_page
def fights(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """A player with one fight going on is shown that fight."""
    seen = Fight.objects.seen_by(viewer)
    current = list(seen.filter(over=False))
    if not viewer.is_gm and len(current) == 1:
        return _render(request, FightState(viewer, current[0]))
    return page(request, viewer, "combat/fights.html", current=current, past=seen.filter(over=True)[:FIGHTS_LISTED])


@member_page
def fight(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    return _render(request, lookups.field(viewer, pk))


def _render(request: HttpRequest, fight_state: FightState) -> HttpResponse:
    viewer, shown = fight_state.viewer, fight_state.fight
    tokens = {pk: board.token(fight_state, fighter) for pk, fighter in fight_state.fighters.items()}
    own = [pk for pk, fighter in fight_state.fighters.items() if fight_state.runs(fighter)]
    chosen = asked_number(request, "fighter")
    if chosen not in own:
        chosen = own[0] if own and not viewer.is_gm else None
    still_up = {fighter.side for fighter in fight_state.fighters.values() if fighter.character.may_act}
    foes_in_sight = [
        fighter for fighter in fight_state.fighters.values() if fighter.side == Side.FOES and fight_state.shown(fighter)
    ]
    clashes = fight_state.clashes() if shown.running else []
    return page(
        request,
        viewer,
        "combat/summary.html" if shown.over else "combat/fight.html",
        fight=shown,
        tokens=tokens.values(),
        sides=[(side.value, [one for one in tokens.values() if one.side == side]) for side in Side],
        foes_have_players=any(fighter.character.is_players for fighter in foes_in_sight),
        selected=board.selection(fight_state, fight_state.fighters[chosen]) if chosen else None,
        steps=cards.steps(fight_state, clashes),
        map=board.drawing(fight_state, clashes) if shown.has_map else None,
        beaten=DECIDED
        if fight_state.loser()
        else next((words for side, words in BEATEN.items() if side not in still_up), ""),
        bout_warnings=warnings_in(fight_state),
        flanks=[(one.value, one.title()) for one in Flank],
        start=StartForm.of(viewer, shown),
        log=log_queries.latest(Line.objects.seen_by(viewer.member).about(shown), 12),
    )


@gm_page
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    who = asked_number(request, "who")
    retainers = Character.objects.open_to(viewer).active().exclude(service=None)
    party = [who] if who else [*living_party(viewer), *(one.pk for one in retainers.living())]
    form = NewFightForm(viewer, initial={"party": party, "style": "clash" if who else "map"})
    return page(request, viewer, "combat/new.html", form=form)


def _npcs(action: Action, data: dict[str, Any]) -> list[Character]:
    """Those picked, and those made on the spot."""
    found = list(data["npcs"])
    if data["goon"]:
        kit = {"weapon": data["weapon"], "armour": data["armour"]}
        found += npcs.invent(action, data["goon"], data["rank"], data["count"], alias=data["goon"], **kit)
    elif data["count"] > 1:
        raise RuleError("Name the new foes, such as Pirate.", "goon")
    if data["kind"]:
        found += npcs.spawn(action, data["kind"], data["kind_count"])
    return found


@gm_action
def create(request: HttpRequest, action: Action) -> str:
    form = valid(NewFightForm(action, request.POST))
    data = form.cleaned_data
    if data["prepare"] and any(form.dice()):
        raise RuleError("Initiative is rolled when the fight starts. Type the dice then.", "party_die")
    foes = _npcs(action, data)
    # From what was typed or picked here. The name of an NPC might be a secret, and a fight's is not.
    against = f" with {kind}" if not data["prepare"] and (kind := data["goon"] or data["kind"]) else ""
    name = data["name"] or f"{'Clash' if data['style'] == 'clash' else 'Fight'}{against}, {action.date()}"[:70]
    made = rounds.prepare(
        action, name, data["party"], foes, has_map=data["style"] == "map", starts_engaged=data["style"] == "clash"
    )
    if data["prepare"]:
        rounds.keep_secret(action, made, data["first"])
    elif not foes:
        raise RuleError("Pick or name at least one foe, or prepare the fight and add them later.", "goon")
    else:
        rounds.start(action, FightState(action, made), data["first"], form.dice())
    return action.url("fight", made.pk)


@gm_page
def reinforce_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    shown = lookups.field(viewer, pk).fight
    form = ReinforceForm(viewer, initial={"arrives": max(1, shown.round)})
    return page(request, viewer, "combat/reinforce.html", form=form, fight=shown)


@gm_action
def reinforce(request: HttpRequest, action: Action, pk: int) -> None:
    fight_state = lookups.open_field(action, pk)
    data = valid(ReinforceForm(action, request.POST)).cleaned_data
    sides = {Side.PARTY: data["party"], Side.FOES: []}
    sides[data["side"]] += _npcs(action, data)
    roster.reinforce(action, fight_state.fight, sides, data["hidden"], data["arrives"])


@gm_action
def remove_side(request: HttpRequest, action: Action, pk: int) -> None:
    fight_state = lookups.open_field(action, pk)
    side = valid(RemoveSideForm(action, request.POST)).cleaned_data["side"]
    roster.remove(action, fight_state, [one for one in fight_state.fighters.values() if one.side == side])


@gm_action
def start(request: HttpRequest, action: Action, pk: int) -> None:
    fight_state = lookups.open_field(action, pk)
    form = valid(StartForm(action, request.POST))
    rounds.start(action, fight_state, form.cleaned_data["first"], form.dice())


@gm_action
def advance(request: HttpRequest, action: Action, pk: int, round_: int, phase: int) -> None:
    fight_state = lookups.running_field(action, pk, round_)
    if fight_state.fight.phase != phase:
        raise RuleError("The fight has already moved on.")
    rounds.advance(action, fight_state)


@gm_action
def end(request: HttpRequest, action: Action, pk: int) -> None:
    rounds.end(action, lookups.running_field(action, pk))


@gm_action
def discard(request: HttpRequest, action: Action, pk: int) -> str:
    rounds.discard(action, lookups.field(action, pk), with_foes="with_foes" in request.POST)
    return action.url("fights")
