"""Writing in the journal. A rewind keeps all of this."""

import re
from collections.abc import Sequence

from campaigns.action import GM, Action, Audience
from campaigns.fields import LONG_TEXT
from campaigns.models import Line, Member
from play.journal import markup
from play.journal.merging import merge
from play.journal.things import Things
from play.models import Page
from rulebook.errors import RuleError

RECAP_LINES = 150


def _tell(action: Action, page: Page, did: str) -> None:
    """Only the writer and the GM hear of it, since even a save of a secret passage alone would be news."""
    action.event.is_writing = True
    audience = GM if action.is_gm else Audience(player_id=action.member.pk)
    action.tell("notes", f"“{page}” is {did}", audience, about=[page])


def save(action: Action, page: Page, text: str, was: str) -> None:
    """Merge what was typed with whatever the page holds now, even passages that a player never saw."""
    if not action.is_gm and markup.is_secret(text):
        raise RuleError("Only the GM writes secret passages. Make the page private in place of that.", "text")
    things, now, mine = Things(action), markup.pieces(page.text), markup.pieces(text)
    theirs = [markup.editable(piece, things) for piece in now]
    current = page.text if action.is_gm else "\n".join(piece for piece in now if not markup.is_secret(piece))
    # A page that two saves together made longer than the limit can still be saved, as long as it does not grow.
    if len(text) > max(LONG_TEXT, len(markup.editable(current, things))):
        raise RuleError(f"A page holds {LONG_TEXT:,} characters, and this has {len(text):,}. Start another.", "text")
    merged = merge(markup.pieces(was), theirs, mine)
    seen = markup.editable(current, things)
    page.text = "\n".join(
        markup.stored(mine[index], things, current, was) if is_mine else now[index] for is_mine, index in merged
    )
    page.public_text = markup.public(page.text)
    page.save()
    _tell(
        action,
        page,
        "saved." if seen.strip() == was.strip() else "saved, together with changes made elsewhere meanwhile.",
    )


def share(page: Page, audience: str, readers: Sequence[Member]) -> None:
    page.audience = audience
    page.save(update_fields=["audience"])
    page.readers.set(readers if audience == Page.Audience.CHOSEN else [])


def delete(action: Action, page: Page) -> None:
    _tell(action, page, "deleted.")
    secrets = [] if action.is_gm else [piece for piece in markup.pieces(page.text) if markup.is_secret(piece)]
    page.delete()
    if secrets:  # The player never saw these, so they are not the player's to delete.
        gm = action.campaign.members.first_gm()
        Page.objects.create(campaign=action.campaign, author=gm, title=page.title, text="\n".join(secrets))
        action.tell("notes", "Its secret passages are kept, on a private page of the same title.", GM)


def draft_recap(action: Action, lines: Sequence[Line]) -> Page:
    """From what all players were told, so that sharing it as it stands gives nothing away."""
    if not lines:
        raise RuleError("The players were told nothing in that part of the log.")
    text, day = ["(The start of this stretch is left out. Narrow the dates for it.)"] * (len(lines) > RECAP_LINES), None
    for line in lines[-RECAP_LINES:]:
        if line.day != day:
            day = line.day
            text += ["", f"## {action.date(day)}", ""]
        text.append("- " + re.sub(r"([\\`*_\[\]<>|~]|(?<=:):)", r"\\\1", " ".join(line.text.split())))
    body = "\n".join(text).strip()[:LONG_TEXT]
    page = Page(
        campaign=action.campaign,
        author=action.member,
        title=f"Recap, to {action.date(day)}",
        text=body,
        public_text=markup.public(body),
    )
    page.save()
    _tell(action, page, "drafted, for you alone until you share it.")
    return page
