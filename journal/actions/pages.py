"""Writing in the journal. A rewind keeps all of this."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.log.action import GM, Action, Audience
from campaigns.models import Line, Member
from campaigns.text import passages
from campaigns.web.fields import LONG_TEXT
from journal.models import Page
from journal.queries.editing import Editor
from journal.queries.reader import Reader
from journal.text.columns import columns_of
from rulebook.errors import RuleError

RECAP_LINES = 150
_MARKS = re.compile(r"[\\`*_\[\]<>|~]|(?<=:):|(?<=%)%|(?<=[<\[])!")


def _tell(action: Action, page: Page, did: str) -> None:
    """Only the writer and the GM hear of it, since even a save of a secret passage alone would be news."""
    action.event.is_writing = True
    audience = GM if action.is_gm else Audience(player_id=action.member.pk)
    action.tell("notes", f"“{page}” is {did}", audience, about=[page])


@dataclass(frozen=True)
class Revision:
    """What a save will store. It is worked out before the campaign is locked."""

    based_on: str
    columns: dict[str, str]
    is_merged: bool


def revise(reader: Reader, stored: str, text: str, was: str) -> Revision:
    """Merge what was typed with whatever the page holds now, even passages that a player never saw."""
    revised, is_merged = Editor(reader, stored).save(text, was)
    return Revision(stored, columns_of(revised), is_merged)


def save(action: Action, page: Page, revision: Revision, sharing: tuple[str, Sequence[Member]] | None = None) -> None:
    """`sharing` is an audience and its chosen players, if who reads the page is to be set."""
    did = "saved, together with changes made elsewhere meanwhile." if revision.is_merged else "saved."
    was_for = page.pk and sharing and page.read_by()
    for column, value in revision.columns.items():
        setattr(page, column, value)
    page.save()
    if sharing:
        share(page, *sharing)
    if was_for and (is_for := page.read_by()) != was_for:
        did += f" It is now {is_for}."
    _tell(action, page, did)


def share(page: Page, audience: str, readers: Sequence[Member]) -> None:
    page.audience = audience
    page.save(update_fields=["audience"])
    page.readers.set(readers if audience == Page.Audience.CHOSEN else [])


def delete(action: Action, page: Page) -> None:
    _tell(action, page, "deleted.")
    secrets = [] if action.is_gm else [page.text[start:end] for start, end in passages.find(page.text)]
    page.delete()
    if secrets:  # The player never saw these, so they are not the player's to delete.
        gm = action.campaign.members.first_gm()
        Page.objects.create(campaign=action.campaign, author=gm, title=page.title, **columns_of("\n\n".join(secrets)))
        action.tell("notes", "Its secret passages are kept, on a private page of the same title.", GM)


def draft_recap(action: Action, lines: Sequence[Line]) -> Page:
    """From what all players were told, so that sharing it as it stands gives nothing away."""
    if not lines:
        raise RuleError("The players were told nothing in that part of the log.")
    text, day = [], None
    if len(lines) > RECAP_LINES:
        text.append("(The start of this stretch is left out. Narrow the dates for it.)")
    for line in lines[-RECAP_LINES:]:
        if line.day != day:
            day = line.day
            text += ["", f"## {action.date(day)}", ""]
        text.append("- " + _MARKS.sub(r"\\\g<0>", " ".join(line.text.split())))
    body = "\n".join(text).strip()[:LONG_TEXT]
    page = Page(
        campaign=action.campaign,
        author=action.member,
        title=f"Recap, to {action.date(day)}",
        **columns_of(body),
    )
    page.save()
    _tell(action, page, "drafted, for you alone until you share it.")
    return page
