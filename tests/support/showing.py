"""Showing things as the GM does: through the panel, which says first what would be revealed."""

import re

from journal.models import Showing


def _screens(cast, phones, tv):
    """With no `phones`, it is for every player."""
    members = cast.campaign.members.players()
    if phones is not None:
        members = [someone.member for someone in phones]
    screens = {"phones": [member.pk for member in members]}
    if tv:
        screens["tv"] = "on"
    return screens


def panel_of(cast, kind, row, phones=None, tv=True):
    if phones is None and tv:
        return cast.gm.read("show_panel", kind, row)
    return cast.gm.read("show_panel", kind, row, previewing=1, **_screens(cast, phones, tv))


def show(cast, kind, row, phones=None, tv=True, **data):
    agreed = re.search(r'name="agreed" value="(\w*)"', panel_of(cast, kind, row, phones, tv))[1]
    return cast.gm.do("show", kind, row, agreed=agreed, **_screens(cast, phones, tv), **data)


def latest_showing(cast):
    return cast.all(Showing).last()
