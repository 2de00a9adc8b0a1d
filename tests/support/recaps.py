"""Ending an evening, and reading its recap."""

import re

from campaigns.viewer import Viewer
from journal.models import Evening
from journal.queries import prose
from journal.queries.evenings import last_ending
from journal.queries.reader import Reader


def end_evening(cast, **data):
    """Returns its recap, shared unless `share` is None."""
    cast.gm.do("end_evening", last_ending(cast.campaign), **({"share": ""} | data))
    return Evening.objects.ended(cast.campaign).last().recap


def aloud(cast, recap):
    """The paragraphs that every player reads, with each link as its words."""
    return Reader(prose.any_player(Viewer(cast.campaign, cast.gm.member))).plain(recap.public_text).split("\n\n")


def secret_part(cast, recap):
    found = re.search(r":::secret\n(.*)\n:::$", recap.text, re.DOTALL)
    return Reader(Viewer(cast.campaign, cast.gm.member)).plain(found[1]) if found else ""
