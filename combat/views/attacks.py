"""Clashes, hits, shots and called shots."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action, member_page
from campaigns.web.fields import asked
from campaigns.web.posting import valid
from campaigns.web.responses import page
from combat.actions import blows, clashes, resolving, shots
from combat.forms.attacks import AimForm, AttackForm, ClashForm, HitForm, typed_on_cards
from combat.queries import attacks, cards, chances, lookups
from combat.queries.attacks import Aim
from rulebook.battle import deeds
from rulebook.battle.deeds import Deed
from rulebook.errors import RuleError


@gm_page
def clash_panel(request: HttpRequest, viewer: Viewer, pk: int, round_: int, hub: int) -> HttpResponse:
    """The GM's modifiers and overrides, with the odds that they give."""
    fight_state = lookups.shared_fight(viewer, pk)
    clash = fight_state.unrolled_clash(hub)
    if not clash or round_ != fight_state.fight.round:
        raise Http404
    standing = {name: value for name, value in vars(attacks.standing_rulings(clash)).items() if value is not None}
    form = AttackForm(viewer, asked(request, **standing))
    called_shots = attacks.called_shots(fight_state, clash)
    offered = {str(aim): aim for aim, _ in called_shots}
    aim = offered.get(form.so_far().get("aim", ""))
    card = cards.clash_card(fight_state, clash, aim, attacks.rulings_of(viewer, form.sent_rulings()))
    form.name_rollers(card.odds.roller, card.odds.rival)
    return page(
        request,
        viewer,
        "combat/clash.html",
        fight=fight_state.fight,
        card=card,
        form=form,
        called_shots=called_shots,
        aim=aim,
    )


@member_action
def roll(request: HttpRequest, action: Action, pk: int, round_: int, hub: int) -> None:
    fight_state = lookups.running_fight(action, pk, round_)
    form = valid(ClashForm(action, request.POST))
    if form.cleaned_data["keep"]:
        clashes.rule(action, fight_state, hub, form.answer())
    else:
        clashes.answer(action, fight_state, hub, form.answer())


@gm_action
def resolve_all(request: HttpRequest, action: Action, pk: int, round_: int) -> None:
    fight_state = lookups.running_fight(action, pk, round_)
    resolving.resolve_all(action, fight_state, typed_on_cards(action, request.POST))


@member_action
def place(request: HttpRequest, action: Action, pk: int, hit: int) -> None:
    fight_state = lookups.running_fight(action, pk)
    form = valid(HitForm(action, request.POST))
    blows.answer_hit(action, fight_state, hit, form.cleaned_data["blow"], form.sent_rulings())


@member_page
def shoot_panel(request: HttpRequest, viewer: Viewer, pk: int, fighter: int) -> HttpResponse:
    fight_state = lookups.shared_fight(viewer, pk)
    if fighter not in fight_state.fighters:
        raise Http404
    shooter = fight_state.fighters[fighter]
    form = AttackForm(viewer, asked(request, major=0, minor=0))
    targets = chances.targets(fight_state, shooter, attacks.rulings_of(viewer, form.sent_rulings()))
    form.say_whose_dice(fight_state.name(shooter), defending=[target.defends for target in targets if target.odds])
    return page(
        request,
        viewer,
        "combat/shoot.html",
        fight=fight_state.fight,
        fighter=fighter,
        name=fight_state.name(shooter),
        shots_left=fight_state.kit(shooter).shots_left,
        obstacle=deeds.why_not(fight_state, shooter, Deed.SHOOT),
        targets=targets,
        form=form,
    )


@member_action
def shoot(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.running_fight(action, pk)
    form = valid(AttackForm(action, request.POST))
    data = form.cleaned_data
    shots.shoot(action, fight_state, fight_state.fighter(fighter), data["aim"], data["real_dice"], form.sent_rulings())


@member_action
def defend(request: HttpRequest, action: Action, pk: int, shot: int) -> None:
    fight_state = lookups.running_fight(action, pk)
    shots.answer(action, fight_state, shot, valid(AttackForm(action, request.POST)).cleaned_data["real_dice"])


@member_page
def aim_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    """One injury of a pyramid, and the odds for each of the viewer's fighters."""
    fight_state = lookups.shared_fight(viewer, pk)
    try:
        aim = Aim.read(fight_state, valid(AimForm(viewer, request.GET)).cleaned_data["at"])
    except RuleError:
        raise Http404 from None
    return page(
        request,
        viewer,
        "combat/aim.html",
        fight=fight_state.fight,
        name=fight_state.name(aim.victim),
        aim=str(aim),
        spot=aim.spot,
        injury=attacks.injury_name(fight_state, aim),
        chances=chances.at(fight_state, aim),
    )
