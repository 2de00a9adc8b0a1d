"""Making and importing spreadsheets."""

import io

import openpyxl

from campaigns.log.action import acting
from campaigns.models import Campaign
from transfer.actions.spreadsheets import import_world, prepare


def load(cast, kind, content, keep_text=False):
    plan = planned(cast, kind, content, keep_text)
    with acting(cast.gm.member) as action:
        import_world(action, plan)
    return plan.changes


def planned(cast, kind, content, keep_text=False):
    if isinstance(content, str):
        content = content.encode()
    return prepare(Campaign.objects.get(pk=cast.campaign.pk), kind, content, keep_text)


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
