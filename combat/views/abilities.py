"""Using abilities."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, member_action, member_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.queries import lookups
from characters.queries.abilities import rules_in_words
from combat.actions import abilities as ability_actions
from combat.actions import ability_requests
from combat.forms.abilities import RivalDiceForm, UseForm
from combat.queries import abilities, ability_targets
from combat.queries import ability_requests as request_queries
from rulebook.errors import RuleError


@member_page
def panel(request: HttpRequest, viewer: Viewer, pk: int, ability: int) -> HttpResponse:
    user = lookups.character(viewer, pk)
    try:
        offer = abilities.offer(viewer, user, ability)
    except RuleError:
        raise Http404 from None
    form = UseForm(viewer, user=user, ability=offer.ability, query=request.GET)
    targets = []
    for target in form.at_hand:
        odds = abilities.odds_against(viewer, user, offer.ability, target)
        targets.append(ability_targets.shown(viewer, target, form.fighters.get(target.pk), odds))
    return page(
        request,
        viewer,
        "combat/ability.html",
        user=user,
        offer=offer,
        rules=rules_in_words(viewer, offer.ability),
        form=form,
        targets=targets,
    )


@member_action
def use(request: HttpRequest, action: Action, pk: int, ability: int) -> None:
    user = lookups.character(action, pk)
    offer = abilities.offer(action, user, ability)
    form = valid(UseForm(action, request.POST, user=user, ability=offer.ability))
    typed = form.cleaned_data["real_dice"], form.cleaned_data["rival_dice"]
    ability_requests.use_or_ask(action, user, offer, form.the_target(), typed)


@gm_action
def give_back(request: HttpRequest, action: Action, pk: int, ability: int) -> None:
    user = lookups.character(action, pk)
    ability_actions.give_back_a_use(action, user, abilities.offer(action, user, ability))


@gm_action
def allow(request: HttpRequest, action: Action, pk: int, asked: int) -> None:
    user = lookups.character(action, pk)
    rival_dice = valid(RivalDiceForm(action, request.POST)).cleaned_data["rival_dice"]
    ability_requests.allow(action, user, request_queries.request(user, asked), rival_dice)


@gm_action
def refuse(request: HttpRequest, action: Action, pk: int, asked: int) -> None:
    ability_requests.refuse(action, request_queries.request(lookups.character(action, pk), asked))


@member_action
def withdraw(request: HttpRequest, action: Action, pk: int, asked: int) -> None:
    ability_requests.withdraw(action, request_queries.request(lookups.character(action, pk), asked))
