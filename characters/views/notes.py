"""Saving the notes on a sheet."""

from django.http import HttpRequest

from campaigns.log.action import Action
from campaigns.log.resending import sends_of
from campaigns.viewer import Viewer
from campaigns.web.access import Step, gm_prepared_action, member_prepared_action
from campaigns.web.posting import valid
from characters.actions.notes import write_notes
from characters.forms.notes import NotesForm
from characters.queries import lookups


@member_prepared_action
def notes(request: HttpRequest, viewer: Viewer, pk: int) -> Step:
    return _prepare(request, viewer, pk, "notes")


@gm_prepared_action
def gm_notes(request: HttpRequest, viewer: Viewer, pk: int) -> Step:
    return _prepare(request, viewer, pk, "gm_notes")


def _prepare(request: HttpRequest, viewer: Viewer, pk: int, column: str) -> Step:
    character = lookups.character(viewer, pk)
    before, is_for_the_player = getattr(character, column), column == "notes"
    form = valid(NotesForm(viewer, request.POST))
    for earlier in sends_of(request, viewer.member).texts(character, column):
        form.take_the_place_of(*earlier, is_for_the_player)
    prepared = form.merged_with(before, is_for_the_player)

    def write(action: Action) -> None:
        character, text = lookups.character(action, pk), prepared
        if getattr(character, column) != before:  # Another save came in between.
            text = form.merged_with(getattr(character, column), is_for_the_player)
        write_notes(action, character, column, text, is_merged=text != form.cleaned_data["text"])

    return write
