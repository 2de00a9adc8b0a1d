"""The Jinja2 environment of every page but the admin site's. It escapes, and an undefined name is an error."""

from typing import Any

from jinja2 import Environment

from campaigns.web.templating import FILTERS, GLOBALS
from characters import drawings


def environment(**options: Any) -> Environment:
    made = Environment(**options)
    made.globals.update(GLOBALS, drawings=drawings)
    made.filters.update(FILTERS)
    return made
