"""Finds pages and forms as a browser would, so that tests over the whole site take in whatever is added to it."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from django.urls import URLResolver, get_resolver, resolve

PICTURE = re.compile(r"/pictures/([0-9]+)/")
WORLD_THING = re.compile(r"/about/(creature|faction|herb|good|weapon|armour)/")


def routes(patterns=None):
    """Every URL pattern of our own. The admin site has one guard for all of its views, and its own tests."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if not isinstance(entry, URLResolver):
            yield entry
        elif entry.app_name != "admin":
            yield from routes(entry.url_patterns)


@cache
def route_of(url):
    return resolve(urlsplit(url).path).url_name


@dataclass
class Form:
    url: str
    values: dict = field(default_factory=lambda: defaultdict(list))
    """What the form would send as it stands."""
    inputs: dict = field(default_factory=dict)
    choices: dict = field(default_factory=lambda: defaultdict(list))
    several: set = field(default_factory=set)
    buttons: list = field(default_factory=list)


class Page(HTMLParser):
    def __init__(self, url, html):
        super().__init__()
        self.url, self.html, self.links, self.forms = url, html, [], []
        self._form = self._select = self._textarea = None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs, form = dict(attrs), self._form
        name, value = attrs.get("name"), attrs.get("value") or ""
        if PICTURE.search(attrs.get("href") or ""):  # It is no page.
            return
        if tag == "a" and "href" in attrs and "download" not in attrs:
            self.links.append(urljoin(self.url, attrs["href"]).partition("#")[0])
        elif tag == "form" and attrs.get("method") == "post":
            self._form = Form(urljoin(self.url, attrs.get("action", "")))
            self.forms.append(self._form)
        elif not form or attrs.get("type") == "file" or name in ("key", "csrfmiddlewaretoken"):
            return
        elif tag == "button" and attrs.get("type") != "button" and "aria-hidden" not in attrs:
            form.buttons.append({name: value} if name else {})
        elif not name and tag != "option":  # A browser does not send it.
            return
        elif tag == "select":
            self._select = name
        elif tag == "textarea":
            self._textarea, form.inputs[name], form.values[name] = name, attrs, [""]
        elif tag == "option" or attrs.get("type") in ("radio", "checkbox"):
            self._choice(form, self._select if tag == "option" else name, attrs)
        elif tag == "input" and name:
            form.values[name].append(value)
            if attrs.get("type") != "hidden" or "value" not in attrs:
                form.inputs[name] = attrs

    def _choice(self, form, name, attrs):
        value = attrs.get("value", "on")
        form.choices[name].append(value)
        if attrs.get("type") == "checkbox":
            form.several.add(name)
        if "checked" in attrs or "selected" in attrs:
            form.values[name].append(value)

    def handle_data(self, data):
        if self._textarea:
            self._form.values[self._textarea] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        self._textarea = None
        if tag == "form":
            self._form = None

    def form(self, route=None):
        return next(form for form in self.forms if route in (None, route_of(form.url)))


def visit(someone, url):
    response = someone.client.get(url, follow=True)
    assert response.status_code == 200, url
    return Page(url, response.text)


def kind_of_page(url):
    """A city's route also draws its neighborhoods and blocks, and one route draws every kind of thing."""
    return route_of(url), *re.findall(r"[?&](neighborhood|block)=", url), *WORLD_THING.findall(url)


def most_like(url, most_of_a_route):
    """Two of each kind of thing are enough, or they would be most of a crawl."""
    if WORLD_THING.search(url):
        return min(most_of_a_route, 2)
    return most_of_a_route


def crawl(someone, start, most_of_a_route=3):
    """The pages that links lead to within a campaign. Every such link must work."""
    seen, pages, queue, counts = {start}, [], [start], defaultdict(int)
    while queue:
        pages.append(visit(someone, queue.pop(0)))
        for link in pages[-1].links:
            inside = link.startswith(start) and "/as/" not in link.removeprefix(start[:-1])
            if inside and link not in seen and counts[kind_of_page(link)] < most_like(link, most_of_a_route):
                counts[kind_of_page(link)] += 1
                seen.add(link)
                queue.append(link)
    return pages


def text(html):
    return " ".join(re.sub(r"<[^>]+>", "", html).split())


def steady(html):
    """A page without what differs at every load."""
    return re.sub(r'name="(csrfmiddlewaretoken|key)" value="\w+"|data-csrf="\w+"', "", html)
