"""The short lines on a person's page."""

from django.http import Http404, HttpRequest

from campaigns.log.action import Action
from campaigns.web.access import gm_action
from campaigns.web.posting import valid
from characters.actions import details
from characters.forms.details import LABELS, DetailForm
from characters.forms.npcs import HideForm
from characters.queries import lookups


@gm_action
def save(request: HttpRequest, action: Action, pk: int, column: str) -> None:
    if column not in LABELS:
        raise Http404
    character = lookups.character(action, pk)
    form = valid(DetailForm(action, request.POST, character=character, column=column))
    details.write(action, character, column, form.cleaned_data["line"])


@gm_action
def reveal(request: HttpRequest, action: Action, pk: int, column: str) -> None:
    if column not in details.SECRECY_COLUMNS:
        raise Http404
    character = lookups.character(action, pk)
    details.set_secret(action, character, column, secret=valid(HideForm(action, request.POST)).cleaned_data["hide"])
