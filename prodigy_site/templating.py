"""The Jinja2 environment of every page but the admin site's. It escapes, and an undefined name is an error."""

import re
from typing import Any

from jinja2 import Environment
from jinja2.ext import Extension

from campaigns.web.templating import FILTERS, GLOBALS
from characters import drawings
from characters.queries import conditions
from characters.wording import shorten_aptitude
from cities.queries.maps import map_of
from journal.queries import notes, plans, prose, table_rolls
from journal.queries.mentions import mentions
from prodigy_site.embedded_styles import embedded_styles
from screens.regions import phone, showing
from screens.regions.ledger import ledger
from wares.queries.articles import lacks_starter_goods

INDENT = re.compile(r"^[ ]+", re.MULTILINE)


class WithoutIndents(Extension):
    """Templates are indented for their readers. A browser has no use for that. Values keep their own spaces."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return INDENT.sub("", source)


def environment(**options: Any) -> Environment:
    made = Environment(**options, extensions=[WithoutIndents])
    made.globals.update(GLOBALS, drawings=drawings, ledger=ledger, phone=phone, showing=showing)
    made.globals.update(texts=prose, players_notes=notes, mentions_of=mentions, lacks_starter_goods=lacks_starter_goods)
    made.globals.update(condition_queries=conditions, map_of=map_of, embedded_styles=embedded_styles)
    made.globals.update(plans=plans, table_roller=table_rolls.roller)
    made.filters.update(FILTERS, shorten_aptitude=shorten_aptitude)
    return made
