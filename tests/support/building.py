"""Building and editing characters, through their forms."""

import re
from html import unescape

from characters.models import Trade
from rulebook.ranks import APTITUDES
from tests.support.crawling import visit


def fill_builder(someone, name, *stints):
    """Pick each trade and then each choice by its label, from the questions that the page asks by then."""
    data = {"name": name, "max_injuries": 2, **dict.fromkeys(APTITUDES, 3)}
    for number, (trade, picks) in enumerate(stints):
        data[f"trade{number}"] = someone.cast.named(Trade, trade).pk
        for label in picks:
            html = unescape(someone.read("builder", **data))
            option = rf'name="(t{number}_\w+)" value="(\d+)"[^>]*>\s*<span>\s*{re.escape(label)}[\s<]'
            field, value = re.search(option, html).groups()
            data.setdefault(field, []).append(value)
    return data


def notches(character):
    return {track.skill.name: track.notches for track in character.tracks.all()}


def edited(cast, character, **changes):
    """The form that edits a sheet, as the GM would send it after these changes."""
    return visit(cast.gm, cast.url("edit_character", character)).form("save_character").values | changes
