"""A link that was written before its target was made finds it by name. It is tied to it when that name goes.

Otherwise the link would lead nowhere, and show its readers a name that was hidden from them.
"""

from collections.abc import Callable, Iterator
from functools import cache, reduce
from operator import or_

from django.db.models import Q

from campaigns.log.action import Action
from campaigns.models import Change
from campaigns.text.prose import prose_fields
from characters.models import Character
from journal.models import Page
from journal.queries.listing import NamedThing
from journal.queries.name_index import LINKED, NameIndex, every_name, lookup_among, name_column
from journal.queries.prose import HOLDERS, has_untied_link
from journal.queries.publicity import was_public
from journal.text import links
from journal.text.columns import columns_of, listed_links
from journal.text.links import Link

KIND_BY_TABLE = {model._meta.db_table: kind for kind, model in LINKED.items()}


def tie_to_lost_names(action: Action) -> None:
    """At the end of every action, whatever renamed or removed the thing: a form, an import or an undo."""
    # A row that was renamed twice counts under the name that it had before the action, whose record comes last.
    lost_by_key = {thing.key: thing for thing in _lost_names(action)}
    if not lost_by_key:
        return
    lost = lookup_among(lost_by_key.values())
    present = every_name(action)

    def tied(link: Link) -> str:
        if link.key or link.by_a_player:
            return link.stored
        things, heading = lost.meant_by(link)
        if not things:
            return link.stored
        namesakes, _ = present.meant_by(link)
        if namesakes:
            return link.stored
        return things[0].link(heading, link.label).stored

    _tie_everywhere(action, tied, has_untied_link)


def tie_orphans_to(action: Action, key: str) -> None:
    """For something just made. Links to a namesake that was deleted, or whose making was undone, now lead to it."""
    thing = NameIndex(action).get(key)
    assert thing
    present = every_name(action)
    name = links.folded_name(links.plain_name(thing.name))

    def tied(link: Link) -> str:
        is_to_a_thing = link.key.partition(":")[0] in LINKED or link.key == links.GONE
        if is_to_a_thing and links.folded_name(link.name) == name and not present.get(link.key):
            return thing.link(link.heading, link.label).stored
        return link.stored

    _tie_everywhere(action, tied, lambda column: Q(**{f"{column}__contains": "[["}))


def _tie_everywhere(action: Action, tied: Callable[[Link], str], may_change: Callable[[str], Q]) -> None:
    """`may_change` picks, by one of their columns, the things whose texts are worth reading."""

    @cache
    def needs_tying(inside: str) -> bool:
        return tied(links.parse_stored(inside)) != f"[[{inside}]]"

    pages = Page.objects.filter(campaign=action.campaign).exclude(links="")
    affected = [pk for pk, listed in pages.values_list("pk", "links") if any(map(needs_tying, listed_links(listed)))]
    for pk, text in pages.filter(pk__in=affected).values_list("pk", "text"):
        pages.filter(pk=pk).update(**columns_of(links.replaced(text, tied)))
    for model in HOLDERS.values():
        columns = list(prose_fields(model))
        holders = model._default_manager.filter(campaign=action.campaign).order_by()
        for row in holders.filter(reduce(or_, map(may_change, columns))).values("pk", *columns):
            texts = {column: links.replaced(row[column], tied) for column in columns}
            if any(text != row[column] for column, text in texts.items()):
                holders.filter(pk=row["pk"]).update(**texts)


def _lost_names(action: Action) -> Iterator[NamedThing]:
    """The name of something public that is removed is no secret, so it stays free for the next thing to bear it."""
    for change in _renamed_or_removed(action):
        kind = KIND_BY_TABLE[change.table_name]
        if change.old.get("status") == Character.Status.DRAFT:
            continue
        is_public = was_public(LINKED[kind], change.old)
        is_renamed = bool(change.new)
        aliases = tuple(change.old.get("aliases", "").splitlines())  # Those are secret even on a public page.
        if is_renamed or aliases or (action.is_gm and not is_public):
            name = change.old.get("plain_name") or change.old[name_column(kind)]
            yield NamedThing(kind, change.row_id, name, is_public=is_public, aliases=aliases)


def _renamed_or_removed(action: Action) -> Iterator[Change]:
    """Newest first. Every action runs this, and comparing here is quicker than building a query that compares."""
    changes = Change.objects.filter(event=action.event, table_name__in=list(KIND_BY_TABLE)).order_by("-pk")
    for change in changes.filter(old__isnull=False).iterator(chunk_size=100):
        columns = [name_column(KIND_BY_TABLE[change.table_name]), "aliases"]
        if not change.new or any(change.new.get(column) != change.old.get(column) for column in columns):
            yield change
