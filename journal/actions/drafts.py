"""Saving what an editor sent. The slow part, merging, is done before the campaign is locked."""

from dataclasses import dataclass, replace

from django.http import Http404

from campaigns.log.action import Action
from campaigns.log.invariants import change_to
from campaigns.log.resending import Sends
from campaigns.viewer import Viewer
from journal import reliance
from journal.actions import pages
from journal.actions.pages import Revision, Sharing
from journal.models import Page
from journal.queries.editing import Editor
from journal.queries.reader import Reader
from rulebook.errors import RuleError

LONGEST_MERGED_UNDER_THE_LOCK = 40_000
"""Merging a longer page can take a second, which on SQLite every table would have to wait."""


class PageGone(Http404):
    """The page was deleted, or is no longer shared with the writer. They are not told which."""


@dataclass(frozen=True)
class Draft:
    """What an editor holds. Only what was changed in it is saved, so that it does not undo someone else's change."""

    title: str
    text: str
    was: str
    """The text that the typing began from."""
    sharing: Sharing | None
    """None if the writer has no say in who reads the page."""
    changes_title: bool
    changes_sharing: bool
    folder: str | None = None
    """None if the writer has no say in it."""
    changes_folder: bool = False


@dataclass(frozen=True)
class PreparedSave:
    page_id: int | None
    draft: Draft
    revision: Revision


def page_to_save(viewer: Viewer, page_id: int | None) -> Page:
    """With no id, a new page."""
    if not page_id:
        return Page(campaign=viewer.campaign, author=viewer.member)
    page = Page.objects.seen_by(viewer).filter(pk=page_id).first()
    if not page:
        raise PageGone
    return page


def prepare(viewer: Viewer, page: Page, draft: Draft, sends: Sends) -> PreparedSave:
    """`sends` are the earlier sends of this editor whose replies were lost. This one takes their place."""
    if not page.pk:
        page = _made_already(viewer, sends, draft) or page
    draft = replace(
        draft,
        changes_title=draft.changes_title or sends.wrote([change_to(page, "title")]),
        changes_folder=draft.changes_folder or sends.wrote([change_to(page, "folder")]),
        changes_sharing=draft.changes_sharing or sends.wrote(reliance.sharing(page.pk)),
    )
    reader = Reader(viewer, page)
    if draft.sharing and draft.changes_sharing:
        page.audience = draft.sharing.audience
        reader = Reader(viewer, page, reader_ids=[player.pk for player in draft.sharing.readers])
    draft = _after_earlier_sends(reader, page, sends, draft)
    return PreparedSave(page.pk, draft, pages.revise(reader, page.text, draft.text, draft.was))


def save(action: Action, prepared: PreparedSave) -> Page:
    draft = prepared.draft
    page = page_to_save(action, prepared.page_id)
    revision = prepared.revision
    if page.text != revision.based_on:  # Another save came in between.
        if max(len(page.text), len(draft.text)) > LONGEST_MERGED_UNDER_THE_LOCK:
            raise RuleError("Someone else saved this page at the same moment. Save again to merge the two.", "text")
        revision = pages.revise(Reader(action, page), page.text, draft.text, draft.was)
    if draft.changes_title:
        page.title = draft.title
    if draft.changes_folder and draft.folder is not None:
        page.folder = draft.folder
    if draft.changes_sharing:
        pages.save(action, page, revision, draft.sharing)
    else:
        _require_no_new_readers(page, draft.sharing)
        pages.save(action, page, revision)
    return page


def _made_already(viewer: Viewer, sends: Sends, draft: Draft) -> Page | None:
    """By an earlier send of a new page. With another title and another text too, this one is another page."""
    ids = [change.row_id for change in sends.changes if change.table_name == Page._meta.db_table]
    made = Page.objects.seen_by(viewer).filter(pk__in=ids[-1:]).first()
    if made and (made.title == draft.title or Editor(Reader(viewer, made), made.text).text == draft.text):
        return made
    return None


def _after_earlier_sends(reader: Reader, page: Page, sends: Sends, draft: Draft) -> Draft:
    """As if the editor had opened after them, and been changed to what it holds now."""
    for before, after in sends.texts(page, "text"):
        instead, _ = Editor(reader, before).save(draft.text, draft.was)
        draft = replace(draft, text=Editor(reader, instead).text, was=Editor(reader, after).text)
    return draft


def _require_no_new_readers(page: Page, shown: Sharing | None) -> None:
    """The words were typed for the readers that the editor showed."""
    if not shown or shown.audience == Page.Audience.ALL:
        return
    shown_ids = [player.pk for player in shown.readers]
    if page.audience == Page.Audience.ALL or page.readers.players().exclude(pk__in=shown_ids).exists():
        raise RuleError(
            f"Not saved: this page was shared after you opened it, and is now {page.read_by()}. "
            "Reload to go on. Your text is kept.",
            "audience",
        )
