"""Writing and reading journal pages, as a browser would."""

import re
from html import unescape
from pathlib import Path

from journal.models import Page
from tests.support.crawling import visit


def sample(name):
    return (Path(__file__).parents[1] / "fixtures" / "pages" / f"{name}.md").read_text(encoding="utf-8")


def write(someone, text, title="Notes", audience="all", **values):
    someone.do("save_page", title=title, text=text, audience=audience, **values)
    return someone.cast.all(Page).first()


def opened(someone, page):
    return dict(visit(someone, someone.cast.url("edit_page", page)).form("save_page").values)


def retype(someone, page, old, new, form=None):
    form = form or opened(someone, page)
    assert old in form["text"][0]
    return someone.do("save_page", page, **{**form, "text": form["text"][0].replace(old, new)})


def typed(someone, page):
    return opened(someone, page)["text"][0]


def article(someone, page):
    return someone.read("page", page).partition("<article")[2].partition(">")[2].partition("</article>")[0]


def words(someone, page):
    return " ".join(unescape(re.sub("<[^>]*>", "", article(someone, page))).split())


def targets(someone, page):
    return re.findall(r'<a href="([^"]*)"', article(someone, page))


def results(someone, query):
    return someone.read("search", q=query).partition('id="results"')[2].partition("</ul>")[0]


def all_that_is_sent(someone, page):
    return someone.read("page", page) + someone.read("edit_page", page) + results(someone, page.title) + someone.log()
