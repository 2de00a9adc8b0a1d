"""A long text that is saved again, with more typed, after a reply was lost.

The browser sends the same key and the same base text, since it cannot know whether the first save went through. Any
other form is refused then. A text takes the place of its earlier wording, under a key that follows from the first.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import Model
from django.http import HttpRequest

from campaigns.log.invariants import Cause, any_match, wrote
from campaigns.models import Change, Event, Member
from campaigns.web import posting

MOST_SENDS = 10


@dataclass
class Sends:
    key: str
    """What this request acts under."""
    earlier: list[Event] = field(default_factory=list)

    @cached_property
    def changes(self) -> list[Change]:
        """What the earlier sends wrote, oldest first."""
        return list(Change.objects.filter(event__in=self.earlier, event__undone=False).order_by("pk"))

    def wrote(self, causes: list[Cause]) -> bool:
        return any_match(self.changes, causes)

    def texts(self, row: Model, column: str) -> Iterator[tuple[str, str]]:
        """What the column held before and after each earlier send."""
        for change in self.changes:
            if (change.table_name, change.row_id) == (row._meta.db_table, row.pk) and wrote(change, column):
                yield change.old[column] if change.old else "", change.new[column]


def sends_of(request: HttpRequest, member: Member) -> Sends:
    """Without scripts, Back brings an old key to a form whose reply was seen, so that is never a resend."""
    key, fingerprint = posting.key_of(request)
    sends = Sends(key)
    if not (key and "was" in request.POST and posting.is_htmx(request)):
        return sends
    while event := member.campaign.events.exclude(key="").filter(key=key, actor=member).first():
        sends.earlier.append(event)
        sends.key, key = key, hashlib.sha256(key.encode()).hexdigest()
    if sends.earlier and sends.earlier[-1].fingerprint != fingerprint and len(sends.earlier) < MOST_SENDS:
        sends.key = key
    return sends
