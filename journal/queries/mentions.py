"""The pages that link to a thing."""

from django.db.models import Q

from campaigns.viewer import Viewer
from journal.models import Page
from journal.queries.reader import Reader
from journal.text import links
from journal.text.columns import listed_links


def mentions(viewer: Viewer, key: str, name: str) -> list[tuple[int, str]]:
    """The ids and titles of the pages whose link stands in a passage that the viewer may read."""
    reader = Reader(viewer)
    column = Page.column_for(viewer, "links")
    folded = links.folded_name(name)

    def means_it(inside: str) -> bool:
        if inside.startswith((f"{key}=", f"{key}!")):
            return True
        link = links.parse_stored(inside)
        if link.key or folded not in links.folded_name(inside):
            return False
        thing = reader.meaning(link).thing  # It was written before the thing was made.
        return thing is not None and thing.key == key

    likely = Q(**{f"{column}__contains": key}) | Q(**{f"{column}__contains": folded})
    pages = Page.objects.seen_by(viewer).filter(likely).values_list("pk", "title", column)
    return [(pk, title) for pk, title, listed in pages if any(map(means_it, listed_links(listed)))]
