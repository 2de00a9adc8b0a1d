"""Saving a thing's long text or a sheet's notes. Merging is slow, so it is done before the campaign is locked."""

from dataclasses import dataclass, replace
from typing import Any, Protocol

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils.text import capfirst

from campaigns.log.action import GM, Action
from campaigns.log.resending import Sends
from campaigns.text.merging import require_fits
from campaigns.text.prose import ProseField, prose_fields
from campaigns.viewer import Viewer
from characters.actions.notes import saved_words, write_notes
from characters.models import Character
from characters.queries import lookups
from cities.models import Hook
from journal.queries.editing import Editor
from journal.queries.notes import NotesEditor
from journal.queries.prose import HOLDERS, reader_for
from rulebook.errors import RuleError


class TextGone(Http404):
    """The thing was deleted while its text was being edited."""


class Place(Protocol):
    """Where a text is kept."""

    @property
    def column(self) -> str: ...

    def row(self, viewer: Viewer) -> Any: ...

    def editor(self, viewer: Viewer, stored: str) -> Editor: ...

    def require_fits(self, typed: str, current: str) -> None: ...

    def write(self, action: Action, row: Any, text: str, is_merged: bool) -> None: ...


@dataclass(frozen=True)
class ThingsText:
    """A `ProseField` of one row. Only the GM writes these."""

    kind: str
    pk: int
    column: str

    @property
    def field(self) -> ProseField:
        if self.kind not in HOLDERS or self.column not in prose_fields(HOLDERS[self.kind]):
            raise Http404
        return prose_fields(HOLDERS[self.kind])[self.column]

    def row(self, viewer: Viewer) -> Any:
        if not viewer.is_gm:
            raise PermissionDenied("That is for the GM.")
        row = self.field.model._default_manager.filter(campaign=viewer.campaign, pk=self.pk).first()
        if not row:
            raise TextGone
        return row

    def editor(self, viewer: Viewer, stored: str) -> Editor:
        return Editor(reader_for(viewer), stored)

    def require_fits(self, typed: str, current: str) -> None:
        self.field.require_fits(typed, current)

    def write(self, action: Action, row: Any, text: str, is_merged: bool) -> None:
        """Only the GM hears of it, since even a save of a secret passage alone would be news."""
        if not text and not self.field.blank:
            raise RuleError("This cannot be left empty. Write something, or cancel.", "text")
        setattr(row, self.column, text)
        row.save(update_fields=[self.column])
        action.event.is_writing = True
        saved = saved_words(is_merged)
        if isinstance(row, Hook):
            action.tell("notes", f"{capfirst(str(row))} {saved}.", GM, about=[row.block])
        elif self.column == "gm_notes":
            action.tell("notes", f"The GM's notes on {row} {saved}.", GM, about=[row])
        else:
            action.tell("notes", f"{row}: “{self.field.verbose_name}” {saved}.", GM, about=[row])


@dataclass(frozen=True)
class PlayersNotes:
    """On a sheet, for its player and the GM."""

    pk: int
    column = "notes"

    def row(self, viewer: Viewer) -> Character:
        return lookups.character(viewer, self.pk)

    def editor(self, viewer: Viewer, stored: str) -> Editor:
        return NotesEditor(reader_for(viewer), stored)

    def require_fits(self, typed: str, current: str) -> None:
        require_fits(typed, "", current, "A box of notes")

    def write(self, action: Action, row: Character, text: str, is_merged: bool) -> None:
        write_notes(action, row, self.column, text, is_merged)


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
    editor = place.editor(viewer, getattr(row, place.column))
    place.require_fits(typing.text, editor.text)
    for before, after in sends.texts(row, place.column):
        typing = typing.after_send(editor.on(before), editor.on(after))
    return PreparedText(place, typing, editor.stored, *typing.merged_into(editor))


def save(action: Action, prepared: PreparedText) -> None:
    place = prepared.place
    row = place.row(action)
    stored = getattr(row, place.column)
    text, is_merged = prepared.text, prepared.is_merged
    if stored != prepared.based_on:  # Another save came in between.
        text, is_merged = prepared.typing.merged_into(place.editor(action, stored))
    place.write(action, row, text, is_merged)
