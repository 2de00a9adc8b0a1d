"""Saving one long text of a thing. The slow part, merging, is done before the campaign is locked."""

from dataclasses import dataclass, replace
from typing import Any

from django.http import Http404
from django.utils.text import capfirst

from campaigns.log.action import GM, Action
from campaigns.log.resending import Sends
from campaigns.text.prose import ProseField, prose_fields
from campaigns.viewer import Viewer
from cities.models import Hook
from journal.queries.editing import Editor
from journal.queries.prose import HOLDERS, reader_for
from rulebook.errors import RuleError


class TextGone(Http404):
    """The thing was deleted while its text was being edited."""


@dataclass(frozen=True)
class Place:
    """Where a text is kept."""

    kind: str
    pk: int
    column: str

    @property
    def field(self) -> ProseField:
        if self.kind not in HOLDERS or self.column not in prose_fields(HOLDERS[self.kind]):
            raise Http404
        return prose_fields(HOLDERS[self.kind])[self.column]

    def row(self, viewer: Viewer) -> Any:
        row = self.field.model._default_manager.filter(campaign=viewer.campaign, pk=self.pk).first()
        if not row:
            raise TextGone
        return row


@dataclass(frozen=True)
class Typing:
    text: str
    was: str
    """The text that the typing began from."""

    def merged_into(self, editor: Editor) -> tuple[str, bool]:
        return editor.save(self.text, self.was)

    def after_send(self, before: Editor, after: Editor) -> "Typing":
        """As if the editor had opened after an earlier send, and been changed to what it holds now."""
        instead, _ = self.merged_into(before)
        return replace(self, text=before.on(instead).text, was=after.text)


@dataclass(frozen=True)
class PreparedText:
    place: Place
    typing: Typing
    based_on: str
    text: str
    is_merged: bool


def prepare(viewer: Viewer, place: Place, typing: Typing, sends: Sends) -> PreparedText:
    """`sends` are the earlier sends of this editor whose replies were lost. This one takes their place."""
    row = place.row(viewer)
    editor = Editor(reader_for(viewer), getattr(row, place.column))
    place.field.require_fits(typing.text, editor.text)
    for before, after in sends.texts(row, place.column):
        typing = typing.after_send(editor.on(before), editor.on(after))
    return PreparedText(place, typing, editor.stored, *typing.merged_into(editor))


def save(action: Action, prepared: PreparedText) -> None:
    """Only the GM hears of it, since even a save of a secret passage alone would be news."""
    place = prepared.place
    row = place.row(action)
    text, is_merged = prepared.text, prepared.is_merged
    if getattr(row, place.column) != prepared.based_on:  # Another save came in between.
        text, is_merged = prepared.typing.merged_into(Editor(reader_for(action), getattr(row, place.column)))
    if not text and not place.field.blank:
        raise RuleError("This cannot be left empty. Write something, or cancel.", "text")
    setattr(row, place.column, text)
    row.save(update_fields=[place.column])
    action.event.is_writing = True
    saved = "saved"
    if is_merged:
        saved += ", together with changes made elsewhere meanwhile"
    if isinstance(row, Hook):
        action.tell("notes", f"{capfirst(str(row))} {saved}.", GM, about=[row.block])
    elif place.column == "gm_notes":
        action.tell("notes", f"The GM's notes on {row} {saved}.", GM, about=[row])
    else:
        action.tell("notes", f"{row}: “{place.field.verbose_name}” {saved}.", GM, about=[row])
