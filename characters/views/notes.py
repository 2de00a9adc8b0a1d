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
    """Merge before the campaign is locked, since a long text is slow to merge."""
    character = lookups.character(viewer, pk)
    stored = getattr(character, column)
    form = valid(NotesForm(viewer, request.POST, is_for_the_player=column == "notes"))
    for before, after in sends_of(request, viewer.member).texts(character, column):
        form.take_the_place_of(before, after)
    merged = form.merged_with(stored)

    def write(action: Action) -> None:
        character = lookups.character(action, pk)
        text = merged
        if getattr(character, column) != stored:  # Another save came in between.
            text = form.merged_with(getattr(character, column))
        write_notes(action, character, column, text, is_merged=text != form.cleaned_data["text"])

    return write
