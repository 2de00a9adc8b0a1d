"""A character's fighting styles, for the GM to give and take."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.responses import page
from characters.actions import styles
from characters.models import Style
from characters.queries import lookups
from characters.queries.styles import with_weapon_sets


@gm_page
def panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    character = lookups.character(viewer, pk)
    every_style = with_weapon_sets(Style.objects.filter(campaign=viewer.campaign))
    return page(
        request,
        viewer,
        "characters/styles/panel.html",
        character=character,
        styles=every_style,
        own=set(character.styles.all()),
        lacks_weapon_sets=not any(style.weapon_sets.all() for style in every_style),
    )


@gm_action
def give(request: HttpRequest, action: Action, pk: int, style: int) -> None:
    styles.give(action, lookups.character(action, pk), _style(action, style))


@gm_action
def take(request: HttpRequest, action: Action, pk: int, style: int) -> None:
    styles.take(action, lookups.character(action, pk), _style(action, style))


def _style(viewer: Viewer, pk: int) -> Style:
    return get_object_or_404(Style, campaign=viewer.campaign, pk=pk)
