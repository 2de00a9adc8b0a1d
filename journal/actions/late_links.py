"""A link that was written before its target was made finds it by name. It is tied to it when that name goes.

Otherwise the link would lead nowhere, and show its readers a name that was hidden from them.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.db.models import F, Q, QuerySet

from campaigns.log.action import Action
from campaigns.models import Change
from campaigns.prepared import prepared
from characters.models import Character
from journal.models import Page
from journal.queries.name_index import LINKED, NameIndex, Thing, every_name
from journal.queries.names import Names
from journal.text import links
from journal.text.columns import columns_of, listed_links
from journal.text.links import Link

KINDS = {model._meta.db_table: kind for kind, model in LINKED.items()}


def tie_to_lost_names(action: Action) -> None:
    """At the end of every action, whatever renamed or removed the thing: a form, an import or an undo."""
    lost = Names(_lost_names(action))
    if not lost.by_key:
        return
    present = cache(lambda: Names(every_name(action.campaign)))

    def tied(link: Link) -> str:
        if link.key or link.by_a_player:
            return link.stored
        things, heading = lost.meant_by(link)
        if not things or present().meant_by(link)[0]:
            return link.stored
        thing = things[0]
        return Link(links.plain_name(thing.name), heading, link.label, thing.key, thing.is_public).stored

    changes = cache(lambda inside: tied(links.parse_stored(inside)) != f"[[{inside}]]")
    pages = Page.objects.filter(campaign=action.campaign).exclude(links="")
    affected = [pk for pk, listed in pages.values_list("pk", "links") if any(map(changes, listed_links(listed)))]
    for pk, text in pages.filter(pk__in=affected).values_list("pk", "text"):
        pages.filter(pk=pk).update(**columns_of(links.replaced(text, tied)))


def _lost_names(action: Action) -> Iterator[Thing]:
    """The name of something public that is removed is no secret, so it stays free for the next thing to bear it."""
    things = NameIndex(action)
    for change in _renamed_or_removed(action.event.pk):
        kind, row = KINDS[change.table_name], change.old
        if row.get("status") == Character.Status.DRAFT:
            continue
        was_public = _was_public(kind, row, things)
        if change.new or (action.is_gm and not was_public):
            name = row.get("plain_name") or row["title" if kind == "page" else "name"]
            yield Thing(kind, change.row_id, name, is_public=was_public)


@prepared
def _renamed_or_removed(event: int) -> QuerySet[Change]:
    is_page = Q(table_name=Page._meta.db_table)
    is_renamed = (is_page & ~Q(old__title=F("new__title"))) | (~is_page & ~Q(old__name=F("new__name")))
    changes = Change.objects.filter(event=event, table_name__in=list(KINDS), old__isnull=False)
    return changes.filter(Q(new__isnull=True) | is_renamed).order_by("-pk")


def _was_public(kind: str, row: dict[str, Any], things: NameIndex) -> bool:
    """As `NameIndex` would have said of the row. A place that went with the one around it counts as hidden."""
    match kind:
        case "page":
            return bool(row["audience"] == Page.Audience.ALL)
        case "character":
            return not row["hidden"] and row["status"] != Character.Status.APPLICANT
        case "city":
            return bool(row["revealed"])
        case "neighborhood":
            return bool(row["revealed"]) and f"city:{row['city_id']}" in things.public_keys
        case "block":
            return bool(row["revealed"]) and f"neighborhood:{row['neighborhood_id']}" in things.public_keys
        case "faction":
            return not row["secret"]
        case "creature":
            return bool(row["known"])
    return kind == "herb"
