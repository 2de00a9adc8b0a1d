"""Revealing and adjusting NPCs, and the bestiary."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import npcs
from characters.crests import Crest
from characters.forms.npcs import HideForm, SpawnForm
from characters.forms.rolls import SkillForm
from characters.models import CreatureKind
from characters.queries import lookups


@gm_action
def reveal(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    npcs.set_hidden(action, character, hidden=valid(HideForm(action, request.POST)).cleaned_data["hide"])


@gm_action
def swap_lead(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    npcs.swap_lead(action, character, valid(SkillForm(action, request.POST)).cleaned_data["skill"])


@gm_page
def bestiary(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    kinds = CreatureKind.objects.filter(campaign=viewer.campaign)
    crests = {
        kind.pk: Crest.of_name(kind.name).with_picture(kind.picture_id, kind.campaign_id).as_foe() for kind in kinds
    }
    return page(request, viewer, "characters/bestiary.html", kinds=kinds, crests=crests)


@gm_action
def spawn(request: HttpRequest, action: Action, pk: int) -> None:
    kind = get_object_or_404(CreatureKind, campaign=action.campaign, pk=pk)
    npcs.spawn(action, kind, **valid(SpawnForm(action, request.POST)).cleaned_data)


@gm_action
def make_known(request: HttpRequest, action: Action, pk: int) -> None:
    kind = get_object_or_404(CreatureKind, campaign=action.campaign, pk=pk)
    npcs.set_known(action, kind, known=not valid(HideForm(action, request.POST)).cleaned_data["hide"])
