"""Campaigns that are being imported or deleted.

Either can take a minute, and on SQLite one transaction would stop every table for that long. So the work is done in
short turns, on a campaign that nobody can reach. One quick transaction lists or unlists it, which makes the whole all
or nothing.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from campaigns.log.triggers import recording
from campaigns.models import Campaign, Change, Member, User
from transfer.campaign_file.format import models, rows_of

ROWS_AT_A_TIME = 500
ABANDONED_AFTER = timedelta(days=1)
LONG_TURN = 0.02
"""In seconds."""


@contextmanager
def turn(campaign_id: int) -> Iterator[None]:
    """A short transaction. SQLite keeps no queue for its lock, so a rest after it lets a waiting action in."""
    began = time.monotonic()
    with transaction.atomic(), recording(campaign_id, None):
        yield
    took = time.monotonic() - began
    is_committed = transaction.get_autocommit()  # Inside a longer transaction, the lock is still held.
    if connection.vendor == "sqlite" and is_committed and took > LONG_TURN:
        time.sleep(min(took / 2, 0.1))


@contextmanager
def new_campaign(user: User, name: str) -> Iterator[Member]:
    """Yields the GM's seat. The campaign is discarded afterwards, unless it has been listed."""
    discard_abandoned()
    with transaction.atomic():
        campaign = Campaign.objects.create(name=name, unlisted_since=timezone.now())
        seat = campaign.members.create(user=user, name="GM", removed=True)
    try:
        yield seat
    finally:
        if not Campaign.objects.filter(pk=campaign.pk).exists():
            discard(campaign)


def make_listed(seat: Member) -> None:
    seat.removed = False
    seat.save()
    seat.campaign.unlisted_since = None
    seat.campaign.save()


def make_unlisted(campaign: Campaign) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(unlisted_since=timezone.now())
    campaign.members.update(removed=True)


def discard(campaign: Campaign) -> None:
    _delete(Change.objects.filter(event__campaign=campaign), campaign)
    # Table by table, since Django would load every row, and then refuse for those that are in use.
    for model in reversed(models().values()):
        _delete(rows_of(model, campaign), campaign)
    Campaign.with_unlisted.filter(pk=campaign.pk).delete()


def discard_abandoned() -> None:
    """Those that a server was still importing or deleting when it stopped."""
    for campaign in Campaign.with_unlisted.filter(unlisted_since__lt=timezone.now() - ABANDONED_AFTER):
        discard(campaign)


def _delete(rows: Any, campaign: Campaign) -> None:
    ids = list(rows.order_by().values_list("pk", flat=True))
    for start in range(0, len(ids), ROWS_AT_A_TIME):
        batch = ids[start : start + ROWS_AT_A_TIME]
        places = ", ".join("%s" for _ in batch)
        with turn(campaign.pk), connection.cursor() as cursor:
            cursor.execute(f'DELETE FROM "{rows.model._meta.db_table}" WHERE id IN ({places})', batch)
