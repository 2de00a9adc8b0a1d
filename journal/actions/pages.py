"""Writing in the journal. A rewind keeps all of this."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied

from campaigns.log.action import GM, Action, Audience
from campaigns.models import Member
from campaigns.text import passages
from journal.models import Page
from journal.queries.editing import Editor
from journal.queries.reader import Reader
from journal.text.columns import derived_columns
from rulebook.errors import RuleError


def _tell(action: Action, page: Page, what_happened: str) -> None:
    """Only the writer and the GM hear of it, since even a save of a secret passage alone would be news."""
    action.event.is_writing = True
    audience = GM
    if not action.is_gm:
        audience = Audience(player_id=action.member.pk)
    action.tell("notes", f"“{page}” is {what_happened}", audience, about=[page])


@dataclass(frozen=True)
class Sharing:
    """Who reads a page."""

    audience: str
    readers: Sequence[Member]


@dataclass(frozen=True)
class Revision:
    """What a save will store. It is worked out before the campaign is locked."""

    based_on: str
    columns: dict[str, str]
    is_merged: bool


def revise(reader: Reader, stored: str, text: str, was: str) -> Revision:
    """Merge what was typed with whatever the page holds now, even passages that a player never saw."""
    revised, is_merged = Editor(reader, stored).save(text, was)
    return Revision(stored, derived_columns(revised), is_merged)


def save(action: Action, page: Page, revision: Revision, sharing: Sharing | None = None) -> None:
    """Any reader may save a page. With no `sharing`, who reads it stays as it is."""
    if sharing and not page.is_managed_by(action):
        raise PermissionDenied("Only its author and the GM can say who reads a page.")
    what_happened = "saved."
    if revision.is_merged:
        what_happened = "saved, together with changes made elsewhere meanwhile."
    was_for = ""
    if sharing and page.pk:
        was_for = page.read_by()

    for column, value in revision.columns.items():
        setattr(page, column, value)
    page.save()
    if sharing:
        _share(page, sharing)

    if was_for and (is_for := page.read_by()) != was_for:
        what_happened += f" It is now {is_for}."
    _tell(action, page, what_happened)


def _share(page: Page, sharing: Sharing) -> None:
    page.audience = sharing.audience
    page.save(update_fields=["audience"])
    if sharing.audience == Page.Audience.CHOSEN:
        page.readers.set(sharing.readers)
    else:
        page.readers.clear()


def delete(action: Action, page: Page) -> None:
    if not page.is_managed_by(action):
        raise PermissionDenied("Only its author and the GM can delete a page.")
    _tell(action, page, "deleted.")
    page.delete()
    if not action.is_gm:
        _keep_secrets_for_the_gm(action, page)


def _keep_secrets_for_the_gm(action: Action, deleted: Page) -> None:
    """A player never saw the secret passages, so they are not the player's to delete."""
    secrets = [deleted.text[start:end] for start, end in passages.find(deleted.text)]
    if not secrets:
        return
    gm = action.campaign.members.first_gm()
    columns = derived_columns("\n\n".join(secrets))
    Page.objects.create(campaign=action.campaign, author=gm, title=deleted.title, folder=deleted.folder, **columns)
    action.tell("notes", "Its secret passages are kept, on a private page of the same title.", GM)


def add(action: Action, title: str, text: str, audience: str) -> Page:
    """With a text as it is stored, and without a word in the log."""
    columns = derived_columns(text)
    return Page.objects.create(
        campaign=action.campaign, author=action.member, title=title, audience=audience, **columns
    )


def draft_recap(action: Action, title: str, text: str) -> Page:
    page = add(action, title, text, Page.Audience.PRIVATE)
    _tell(action, page, "drafted, for you alone until you share it.")
    return page


def share_with_everyone(action: Action, page: Page) -> None:
    if page.audience == Page.Audience.ALL:
        raise RuleError(f"“{page}” is for everyone already.")
    _share(page, Sharing(Page.Audience.ALL, readers=()))
    _tell(action, page, f"now {page.read_by()}.")
