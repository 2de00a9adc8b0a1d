"""Watching the cache, and refreshing a page region by region."""

import re
from contextlib import contextmanager
from functools import cache

from django.apps import apps
from django.db import connection

from campaigns.live import tokens
from campaigns.live.caching import Cached
from campaigns.models import Campaign, Member

NEVER_STALE = (Campaign, Member, *tokens.IN_EVERY_VIEWER)
"""A write to the first two renews every token, and every key holds the tokens of the others."""


@cache
def _tables_in(sql):
    known = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    return known & set(re.findall(r'"(\w+)"', sql))


def _tables_of(models):
    return {model._meta.db_table for model in models}


@contextmanager
def _only(function):
    reads = function.reads.for_anyone()
    whole = {*reads.any_rows, *NEVER_STALE}
    allowed = _tables_of(whole | reads.but_for_damage | reads.settled)
    forbidden = [
        f'"{model._meta.db_table}"."{column}"'
        for model in reads.but_for_damage - whole
        for column in model.DAMAGE_COLUMNS
    ]

    def check(execute, sql, params, many, context):
        unnamed = _tables_in(sql) - allowed
        assert not unnamed, f"{function.name} also reads {unnamed}. Add the model to its rows() or own_rows()."
        assert not any(column in sql for column in forbidden), f"{function.name} also reads damage"
        return execute(sql, params, many, context)

    with connection.execute_wrapper(check):
        yield


def watch_reads(monkeypatch):
    """From now on a cached function fails if it, or a cached one that it calls, reads a table that it does not name."""
    work_out, call, callers = Cached.work_out, Cached.__call__, []

    def watched_work(function, viewer, *args, **kwargs):
        if not viewer.may_cache:
            return work_out(function, viewer, *args, **kwargs)
        callers.append(function)
        try:
            with _only(function):
                return work_out(function, viewer, *args, **kwargs)
        finally:
            callers.pop()

    def watched_call(function, viewer, *args, **kwargs):
        for caller in callers:
            unnamed = function.reads.any_rows - caller.reads.any_rows
            named = caller.reads.for_anyone()
            unnamed |= function.reads.own_rows - named.any_rows
            unnamed |= function.reads.own_but_for_damage - named.any_rows - named.but_for_damage
            unnamed |= function.reads.but_for_damage - caller.reads.but_for_damage - caller.reads.any_rows
            assert not unnamed, f"{caller.name} also reads {unnamed}, through {function.name}"
        return call(function, viewer, *args, **kwargs)

    monkeypatch.setattr(Cached, "work_out", watched_work)
    monkeypatch.setattr(Cached, "__call__", watched_call)


class OpenPage:
    """A page that refreshes itself as static/js/live.js does."""

    def __init__(self, someone, url):
        self.someone, self.url, self.order, self.pieces = someone, url, [], {}
        self.refresh()

    @property
    def headers(self):
        return {"X-Held-Regions": " ".join(self.order) or "none"}

    @property
    def html(self):
        return "".join(self.pieces[digest] for digest in self.order)

    def refresh(self):
        """Returns the HTML that had to be sent."""
        response = self.someone.client.get(self.url, headers=self.headers)
        if response.status_code == 204:
            assert not response.content
            return ""
        return self._take(response.json())

    def act(self, url, **data):
        """Returns the reply, and takes in the regions that come with it."""
        headers = self.headers | {"HX-Request": "true", "X-Open-Page": self.url}
        reply = self.someone.client.post(url, data, headers=headers).json()
        if reply["page"] and reply["page"]["update"]:
            self._take(reply["page"]["update"])
        return reply

    def _take(self, update):
        self.order = update["order"]
        self.pieces |= update["html"]
        return "".join(update["html"].values())


@contextmanager
def noting_work(monkeypatch):
    """Yields a list of the cached functions that have had to do their work, by their own names."""
    worked, work_out = [], Cached.work_out

    def noted(function, viewer, *args, **kwargs):
        if viewer.may_cache:
            worked.append(function.name.rpartition(".")[2])
        return work_out(function, viewer, *args, **kwargs)

    with monkeypatch.context() as patch:
        patch.setattr(Cached, "work_out", noted)
        yield worked
