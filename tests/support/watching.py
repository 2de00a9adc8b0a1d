"""Checks the game's invariants again and again, cheaply."""

import re

from django.db import connection

from campaigns.log.invariants import INVARIANTS
from campaigns.models import Campaign
from tests.support.cast import snapshot

TABLES = re.compile(r'(?:FROM|JOIN) "(\w+)"')
HANDED_TO_EVERY_CHECK = {"campaigns_houserules", "campaigns_calendar"}


class InvariantWatch:
    """A check that passed is not run again while every table that it read holds the very same rows."""

    def __init__(self, campaign):
        self.campaign, self.rows, self.passed_reading = campaign, {}, {}

    def breaches(self):
        before, self.rows = self.rows, snapshot()
        unchanged = {table for table, rows in self.rows.items() if rows == before.get(table)}
        campaign = Campaign.objects.select_related("rules", "calendar").get(pk=self.campaign.pk)
        found = []
        for check in INVARIANTS:
            if check not in self.passed_reading or not self.passed_reading[check] <= unchanged:
                found += self._run(check, campaign)
        return found

    def _run(self, check, campaign):
        tables = set(HANDED_TO_EVERY_CHECK)

        def note_tables(execute, sql, *arguments):
            tables.update(TABLES.findall(sql))
            return execute(sql, *arguments)

        with connection.execute_wrapper(note_tables):
            found = [breach.words for breach in check(campaign)]
        self.passed_reading.pop(check, None)
        if not found:
            self.passed_reading[check] = tables
        return found
