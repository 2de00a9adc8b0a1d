"""Clashes, hits, shots and called shots."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action, member_page
from campaigns.web.fields import asked
from campaigns.web.posting import valid
from campaigns.web.responses import page
from combat.actions import blows, resolving
from combat.forms.fights import AttackForm, typed_on_cards
from combat.models import Fighter
from combat.queries import attacks, cards, deeds, lookups
from combat.queries.attacks import Aim
from combat.queries.deeds import Deed
from combat.queries.fight_state import Clash, FightState
from rulebook import melee
from rulebook.errors import RuleError


def _unrolled(fight_state: FightState, hub: int) -> Clash | None:
    return next((one for one in fight_state.clashes() if one.hub.pk == hub and not one.done), None)


@gm_page
def clash_panel(request: HttpRequest, viewer: Viewer, pk: int, round_: int, hub: int) -> HttpResponse:
    """The GM's modifiers and overrides, with the odds that they give."""
    fight_state = lookups.field(viewer, pk)
    clash = _unrolled(fight_state, hub)
    if not clash or round_ != fight_state.fight.round:
        raise Http404
    standing = vars(attacks.standing_rulings(clash))
    form = AttackForm(viewer, asked(request, **{name: value for name, value in standing.items() if value is not None}))
    aims = attacks.called_shots(fight_state, clash)
    aim = next((one for one, _ in aims if str(one) == request.GET.get("aim")), None)
    card = cards.clash_card(fight_state, clash, attacks.clash_contest(fight_state, clash, aim, form.rulings()))
    form.name_rollers(card.odds.roller, card.odds.rival)
    return page(request, viewer, "combat/clash.html", fight=fight_state.fight, card=card, form=form, aim=str(aim))


@member_action
def roll(request: HttpRequest, action: Action, pk: int, round_: int, hub: int) -> None:
    fight_state = lookups.running_field(action, pk, round_)
    clash = _unrolled(fight_state, hub)
    if not clash:
        raise RuleError("That clash has already been rolled.")
    is_ruling = "keep" in request.POST and action.is_gm
    if not is_ruling and not attacks.may_roll(fight_state, clash):
        raise RuleError(attacks.why_waiting(fight_state, clash) or "That roll is not yours to make now.")
    form = valid(AttackForm(action, request.POST))
    data = form.cleaned_data
    typed = (data["real_dice"], data["rival_dice"] if action.is_gm else None)
    rulings = form.rulings(attacks.standing_rulings(clash))
    if "keep" not in request.POST:
        blows.answer_clash(
            action, fight_state, clash, typed, Aim.read(fight_state, data["aim"]) if data["aim"] else None, rulings
        )
    elif not action.is_gm:
        raise PermissionDenied("Only the GM rules on a clash.")
    elif typed != (None, None) or data["aim"]:
        raise RuleError("Dice and a called shot go with the roll. Tap Roll, or leave them for the roller to give.")
    else:
        blows.rule_on_clash(action, fight_state, clash, rulings)


@gm_action
def resolve_all(request: HttpRequest, action: Action, pk: int, round_: int) -> None:
    fight_state = lookups.running_field(action, pk, round_)
    resolving.resolve_all(action, fight_state, typed_on_cards(action, request.POST))


@member_action
def place(request: HttpRequest, action: Action, pk: int, hit: int) -> None:
    fight_state = lookups.running_field(action, pk)
    waiting = [(one, blow) for one, choices in fight_state.hits().items() if one.pk == hit for blow in choices]
    if not waiting:
        raise RuleError("That hit has already been placed.")
    chooser = fight_state.fighters.get(waiting[0][0].chooser_id or 0)
    if not (fight_state.runs(chooser) if chooser else action.is_gm):
        raise PermissionDenied("That hit is not yours to place.")
    chosen = next((blow for _, blow in waiting if str(blow.pk) == request.POST.get("blow")), None)
    if not chosen:
        raise RuleError("Pick who takes the hit.")
    blows.place(action, fight_state, chosen, valid(AttackForm(action, request.POST)).rulings().set_damage)


@member_page
def shoot_panel(request: HttpRequest, viewer: Viewer, pk: int, fighter: int) -> HttpResponse:
    fight_state = lookups.field(viewer, pk)
    if fighter not in fight_state.fighters:
        raise Http404
    shooter = lookups.own_fighter(fight_state, fighter)
    form = AttackForm(viewer, asked(request, major=0, minor=0))
    targets = []
    for target in attacks.targets(fight_state, shooter):
        shot = attacks.shot_at(fight_state, shooter, target, form.rulings())
        for aim, label in attacks.aims(fight_state, target):
            odds = (
                cards.odds(fight_state, attacks.shot_contest(fight_state, shot, aim))
                if fight_state.standing(target)
                else None
            )
            targets.append((str(aim), label, odds, fight_state.combatant(target).is_players))
    form.say_whose_dice(
        fight_state.name(shooter), [fight_state.combatant(foe).is_players for foe in fight_state.foes_of(shooter)]
    )
    context = {"left": fight_state.kit(shooter).shots_left, "obstacle": deeds.why_not(fight_state, shooter, Deed.SHOOT)}
    return page(
        request,
        viewer,
        "combat/shoot.html",
        fight=fight_state.fight,
        fighter=fighter,
        name=fight_state.name(shooter),
        targets=targets,
        form=form,
        **context,
    )


@member_action
def shoot(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.running_field(action, pk)
    shooter = lookups.own_fighter(fight_state, fighter)
    form = valid(AttackForm(action, request.POST))
    data = form.cleaned_data
    blows.shoot(action, fight_state, shooter, Aim.read(fight_state, data["aim"]), data["real_dice"], form.rulings())


@member_action
def defend(request: HttpRequest, action: Action, pk: int, shot: int) -> None:
    fight_state = lookups.running_field(action, pk)
    waiting = next((one for one in fight_state.shots() if one.pk == shot), None)
    if not waiting:
        raise RuleError("That shot has already been rolled.")
    lookups.own_fighter(fight_state, waiting.target_id)
    blows.defend(action, fight_state, waiting, valid(AttackForm(action, request.POST)).cleaned_data["real_dice"])


@dataclass(frozen=True)
class Chance:
    """One fighter's way to take a called shot: in the clash around `hub`, by shooting, or not yet."""

    fighter: int
    odds: cards.Odds
    hub: int | None = None
    shoots: bool = False
    note: str = ""
    boxes: Sequence[cards.DiceBox] = ()


def _chance(fight_state: FightState, fighter: Fighter, aim: Aim) -> Chance:
    if fight_state.arms(fighter).range and not fight_state.engaged_with(fighter):
        contest = attacks.shot_contest(fight_state, attacks.shot_at(fight_state, fighter, aim.victim), aim)
        obstacle = deeds.why_not(fight_state, fighter, Deed.SHOOT)
        boxes = []
        if fight_state.runs(roller := fight_state.fighters[contest.roller.id]):
            boxes = [cards.DiceBox("real_dice", fight_state.name(roller))]
        return Chance(fighter.pk, cards.odds(fight_state, contest), shoots=not obstacle, note=obstacle, boxes=boxes)
    note = "Not engaged with it. These are the odds of a plain test."
    for clash in fight_state.clashes():
        if fighter in clash.fighters and aim.victim in clash.fighters:
            try:
                contest = attacks.clash_contest(fight_state, clash, aim)
            except RuleError as obstacle:
                note = obstacle.message
                continue
            caller = attacks.caller(fight_state, contest, aim)
            if caller and caller != fighter:
                note = f"{fight_state.name(caller)} rolls for this clash, and names the injury."
            elif fight_state.thrown_ahead(fighter):
                return Chance(
                    fighter.pk, cards.odds(fight_state, contest), note="The dice are rolled, and wait for the rival's."
                )
            elif attacks.may_roll(fight_state, clash):
                boxes = cards.dice_boxes(fight_state, clash)
                return Chance(fighter.pk, cards.odds(fight_state, contest), hub=clash.hub.pk, boxes=boxes)
            elif not clash.done and (reason := attacks.why_waiting(fight_state, clash)):
                return Chance(fighter.pk, cards.odds(fight_state, contest), note=reason)
            else:
                note = (
                    "This clash has been rolled." if clash.done else "Clashes are rolled after both sides have moved."
                )
                return Chance(fighter.pk, cards.odds(fight_state, contest), note=note)
    plain = melee.shot(
        fight_state.combatant(fighter), fight_state.combatant(aim.victim), attacks.called(fight_state, fighter, aim)
    )
    return Chance(fighter.pk, cards.odds(fight_state, plain), note=note)


@member_page
def aim_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    """One injury of a pyramid, and the odds for each of the viewer's fighters."""
    fight_state = lookups.field(viewer, pk)
    try:
        aim = Aim.read(fight_state, request.GET.get("at", ""))
    except RuleError:
        raise Http404 from None
    chances = [_chance(fight_state, one, aim) for one in fight_state.foes_of(aim.victim) if fight_state.runs(one)]
    chances.sort(key=lambda one: bool(one.note))
    context = {"name": fight_state.name(aim.victim), "aim": str(aim), "row": aim.spot[0] + 1 if aim.spot else None}
    return page(request, viewer, "combat/aim.html", fight=fight_state.fight, chances=chances, **context)
