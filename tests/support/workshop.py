"""Proposing and confirming changes in the workshop, as a browser would."""

import re
from html import unescape
from urllib.parse import parse_qs, urlencode, urlsplit

from tests.support.crawling import route_of, text, visit

CONFIRMS = {"workshop_ranks": "change_ranks", "workshop_settings": "change_settings", "preset_panel": "choose_presets"}


class Proposed:
    """A tab of the workshop, or the presets' panel, with these values typed in."""

    def __init__(self, cast, route, **values):
        self.cast, self.route = cast, route
        self.page = visit(cast.gm, f"{cast.url(route)}?{urlencode(values, doseq=True)}")

    @classmethod
    def at(cls, cast, link):
        return cls(cast, route_of(link), **parse_qs(urlsplit(link).query, keep_blank_values=True))

    @property
    def values(self):
        return dict(self.page.form(CONFIRMS[self.route]).values)

    def refreshed(self):
        return Proposed(self.cast, self.route, **self.values)

    def shows(self, part):
        """One part of the preview, such as "people", in plain words."""
        return words_of(self.page.html, f"proposed-{part}")

    def error_beside(self, name):
        field = self.page.html.split(f'data-field="{name}"')[1].split("data-field=")[0]
        return unescape(" ".join(re.findall(r"<field-error[^>]*>(.*?)</field-error>", field)))

    def confirm(self):
        assert "seen" in self.values, "There is no preview."
        return self.cast.gm.do(CONFIRMS[self.route], **self.values)

    def refused(self):
        return self.cast.gm.refused(CONFIRMS[self.route], **self.values)


def ranks(cast, **values):
    return Proposed(cast, "workshop_ranks", **values)


def settings(cast, **values):
    return Proposed(cast, "workshop_settings", **values)


def presets(cast, *keys, **values):
    return Proposed(cast, "preset_panel", preset=keys, **values)


def words_of(html, section_id):
    section = html.split(f'id="{section_id}"')[1].partition(">")[2].split("</section>")[0]
    return unescape(text(section.replace("<", " <")))
