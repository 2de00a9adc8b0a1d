"""The journal's pages as things that a link can name. Their text is searched in the database."""

from collections.abc import Iterator
from dataclasses import replace

from journal.models import Page, PageQuerySet
from journal.queries.listing import NamedThing


def page_names(pages: PageQuerySet, with_secrets: bool) -> Iterator[NamedThing]:
    """Their secrets are their folders and their aliases."""
    columns = ["pk", "title", "audience"]
    if with_secrets:
        columns += ["folder", "aliases"]
    for pk, title, audience, *secrets in pages.values_list(*columns):
        page = NamedThing("page", pk, title, home_route="page", home_id=pk, is_public=audience == Page.Audience.ALL)
        if secrets:
            folder, aliases = secrets
            page = replace(page, folder=folder, aliases=tuple(aliases.splitlines()))
        yield page
