"""The journal's contents, by folder and by tag. Folders are the GM's alone, since their names may tell."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Q

from campaigns.live.caching import cached
from campaigns.live.tokens import rows
from campaigns.text.alphabet import NameOrder, name_order
from campaigns.viewer import Viewer
from journal.models import Page, PageQuerySet
from journal.text.labels import listed_tags

MOST_TAGS_LISTED = 500
READS = rows(Page, Page.readers.through)


@dataclass(frozen=True)
class Group:
    """A folder or a tag, with the number of pages in it."""

    path: str
    count: int = 0

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


def pages_in(viewer: Viewer, folder: str, tag: str) -> PageQuerySet:
    """Those with the tag, wherever they lie, or else those that lie right in the folder."""
    pages = Page.objects.seen_by(viewer).without_text().select_related("author")
    if viewer.is_gm:
        pages = pages.only("title", "author", "audience", "folder")
    by_title = pages.order_by(NameOrder("title"), "pk")
    if tag:
        contains = f"{Page.column_for(viewer, 'tags')}__contains"
        return by_title.filter(Q(**{contains: f"#{tag} "}) | Q(**{contains: f"#{tag}/"}))
    if folder:
        return by_title.filter(folder=folder)
    if viewer.is_gm:
        return pages.filter(folder="")
    return pages


@cached(READS)
def folders_in(viewer: Viewer, parent: str) -> list[Group]:
    """Each counts the pages of the folders within it too."""
    counts: Counter[str] = Counter()
    for folder in Page.objects.seen_by(viewer).exclude(folder="").values_list("folder", flat=True):
        counts.update(path for path in _with_parents(folder) if path.rpartition("/")[0] == parent)
    return [Group(path, counts[path]) for path in sorted(counts, key=name_order)]


def every_folder(viewer: Viewer) -> list[str]:
    folders = Page.objects.seen_by(viewer).exclude(folder="").order_by().values_list("folder", flat=True).distinct()
    return sorted({path for folder in folders for path in _with_parents(folder)}, key=name_order)


def way_to(folder: str) -> list[Group]:
    """From the outermost folder to this one."""
    return [Group(path) for path in _with_parents(folder)]


@cached(READS)
def tags(viewer: Viewer) -> list[Group]:
    """The commonest first. `#npc/guard` counts as `#npc` too."""
    column = Page.column_for(viewer, "tags")
    counts: Counter[str] = Counter()
    for listed in Page.objects.seen_by(viewer).exclude(**{column: ""}).values_list(column, flat=True):
        counts.update({path for tag in listed_tags(listed) for path in _with_parents(tag)})
    commonest = sorted(counts, key=lambda tag: (-counts[tag], name_order(tag)))[:MOST_TAGS_LISTED]
    return [Group(tag, counts[tag]) for tag in commonest]


def _with_parents(path: str) -> list[str]:
    if not path:
        return []
    parts = path.split("/")
    return ["/".join(parts[: depth + 1]) for depth in range(len(parts))]
