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


def _unrolled(field: FightState, hub: int) -> Clash | None:
    return next((one for one in field.clashes() if one.hub.pk == hub and not one.done), None)


@gm_page
def clash_panel(request: HttpRequest, viewer: Viewer, pk: int, round_: int, hub: int) -> HttpResponse:
    """The GM's modifiers and overrides, with the odds that they give."""
    field = lookups.field(viewer, pk)
    clash = _unrolled(field, hub)
    if not clash or round_ != field.fight.round:
        raise Http404
    standing = vars(attacks.standing_rulings(clash))
    form = AttackForm(viewer, asked(request, **{name: value for name, value in standing.items() if value is not None}))
    aims = attacks.called_shots(field, clash)
    aim = next((one for one, _ in aims if str(one) == request.GET.get("aim")), None)
    card = cards.clash_card(field, clash, attacks.clash_contest(field, clash, aim, form.rulings()))
    form.name_rollers(card.odds.roller, card.odds.rival)
    return page(request, viewer, "combat/clash.html", fight=field.fight, card=card, form=form, aim=str(aim))


@member_action
def roll(request: HttpRequest, action: Action, pk: int, round_: int, hub: int) -> None:
    field = lookups.running_field(action, pk, round_)
    clash = _unrolled(field, hub)
    if not clash:
        raise RuleError("That clash has already been rolled.")
    is_ruling = "keep" in request.POST and action.is_gm
    if not is_ruling and not attacks.may_roll(field, clash, attacks.clash_contest(field, clash)):
        raise RuleError(attacks.why_waiting(field, clash) or "That roll is not yours to make now.")
    form = valid(AttackForm(action, request.POST))
    data = form.cleaned_data
    typed = (data["real_dice"], data["rival_dice"] if action.is_gm else None)
    rulings = form.rulings(attacks.standing_rulings(clash))
    if "keep" not in request.POST:
        blows.answer_clash(action, field, clash, typed, Aim.read(field, data["aim"]) if data["aim"] else None, rulings)
    elif not action.is_gm:
        raise PermissionDenied("Only the GM rules on a clash.")
    elif typed != (None, None) or data["aim"]:
        raise RuleError("Dice and a called shot go with the roll. Tap Roll, or leave them for the roller to give.")
    else:
        blows.rule_on_clash(action, field, clash, rulings)


@gm_action
def resolve_all(request: HttpRequest, action: Action, pk: int, round_: int) -> None:
    field = lookups.running_field(action, pk, round_)
    resolving.resolve_all(action, field, typed_on_cards(action, request.POST))


@member_action
def place(request: HttpRequest, action: Action, pk: int, hit: int) -> None:
    field = lookups.running_field(action, pk)
    waiting = [(one, blow) for one, choices in field.hits().items() if one.pk == hit for blow in choices]
    if not waiting:
        raise RuleError("That hit has already been placed.")
    chooser = field.fighters.get(waiting[0][0].chooser_id or 0)
    if not (field.runs(chooser) if chooser else action.is_gm):
        raise PermissionDenied("That hit is not yours to place.")
    chosen = next((blow for _, blow in waiting if str(blow.pk) == request.POST.get("blow")), None)
    if not chosen:
        raise RuleError("Pick who takes the hit.")
    blows.place(action, field, chosen, valid(AttackForm(action, request.POST)).rulings().set_damage)


@member_page
def shoot_panel(request: HttpRequest, viewer: Viewer, pk: int, fighter: int) -> HttpResponse:
    field = lookups.field(viewer, pk)
    if fighter not in field.fighters:
        raise Http404
    shooter = lookups.own_fighter(field, fighter)
    form = AttackForm(viewer, asked(request, major=0, minor=0))
    targets = []
    for target in attacks.targets(field, shooter):
        shot = attacks.shot_at(field, shooter, target, form.rulings())
        for aim, label in attacks.aims(field, target):
            odds = cards.odds(field, attacks.shot_contest(field, shot, aim)) if field.standing(target) else None
            targets.append((str(aim), label, odds, field.combatant(target).is_players))
    form.say_whose_dice(field.name(shooter), [field.combatant(foe).is_players for foe in field.foes_of(shooter)])
    ammunition = field.ammunition(shooter)
    context = {"left": ammunition.quantity if ammunition else 0, "obstacle": deeds.why_not(field, shooter, Deed.SHOOT)}
    return page(
        request,
        viewer,
        "combat/shoot.html",
        fight=field.fight,
        fighter=fighter,
        name=field.name(shooter),
        targets=targets,
        form=form,
        **context,
    )


@member_action
def shoot(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    field = lookups.running_field(action, pk)
    shooter = lookups.own_fighter(field, fighter)
    form = valid(AttackForm(action, request.POST))
    data = form.cleaned_data
    blows.shoot(action, field, shooter, Aim.read(field, data["aim"]), data["real_dice"], form.rulings())


@member_action
def defend(request: HttpRequest, action: Action, pk: int, shot: int) -> None:
    field = lookups.running_field(action, pk)
    waiting = next((one for one in field.shots() if one.pk == shot), None)
    if not waiting:
        raise RuleError("That shot has already been rolled.")
    lookups.own_fighter(field, waiting.target_id)
    blows.defend(action, field, waiting, valid(AttackForm(action, request.POST)).cleaned_data["real_dice"])


@dataclass(frozen=True)
class Chance:
    """One fighter's way to take a called shot: in the clash around `hub`, by shooting, or not yet."""

    fighter: int
    odds: cards.Odds
    hub: int | None = None
    shoots: bool = False
    note: str = ""
    boxes: Sequence[cards.DiceBox] = ()


def _chance(field: FightState, fighter: Fighter, aim: Aim) -> Chance:
    if field.arms(fighter).range and not field.engaged_with(fighter):
        contest = attacks.shot_contest(field, attacks.shot_at(field, fighter, aim.victim), aim)
        obstacle = deeds.why_not(field, fighter, Deed.SHOOT)
        boxes = []
        if field.runs(roller := field.fighters[contest.roller.id]):
            boxes = [cards.DiceBox("real_dice", field.name(roller))]
        return Chance(fighter.pk, cards.odds(field, contest), shoots=not obstacle, note=obstacle, boxes=boxes)
    note = "Not engaged with it. These are the odds of a plain test."
    for clash in field.clashes():
        if fighter in clash.fighters and aim.victim in clash.fighters:
            try:
                contest = attacks.clash_contest(field, clash, aim)
            except RuleError as obstacle:
                note = obstacle.message
                continue
            caller = attacks.caller(field, contest, aim)
            if caller and caller != fighter:
                note = f"{field.name(caller)} rolls for this clash, and names the injury."
            elif field.thrown_ahead(fighter):
                return Chance(
                    fighter.pk, cards.odds(field, contest), note="The dice are rolled, and wait for the rival's."
                )
            elif attacks.may_roll(field, clash, contest):
                boxes = cards.dice_boxes(field, contest)
                return Chance(fighter.pk, cards.odds(field, contest), hub=clash.hub.pk, boxes=boxes)
            elif not clash.done and (reason := attacks.why_waiting(field, clash)):
                return Chance(fighter.pk, cards.odds(field, contest), note=reason)
            else:
                note = (
                    "This clash has been rolled." if clash.done else "Clashes are rolled after both sides have moved."
                )
                return Chance(fighter.pk, cards.odds(field, contest), note=note)
    plain = melee.shot(field.combatant(fighter), field.combatant(aim.victim), attacks.called(field, fighter, aim))
    return Chance(fighter.pk, cards.odds(field, plain), note=note)


@member_page
def aim_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    """One injury of a pyramid, and the odds for each of the viewer's fighters."""
    field = lookups.field(viewer, pk)
    try:
        aim = Aim.read(field, request.GET.get("at", ""))
    except RuleError:
        raise Http404 from None
    chances = [_chance(field, one, aim) for one in field.foes_of(aim.victim) if field.runs(one)]
    chances.sort(key=lambda one: bool(one.note))
    context = {"name": field.name(aim.victim), "aim": str(aim), "row": aim.spot[0] + 1 if aim.spot else None}
    return page(request, viewer, "combat/aim.html", fight=field.fight, chances=chances, **context)
