"""Links to a page that was deleted, or whose import was undone, lead to it again when an import brings it back."""

from collections import Counter
from functools import cache

from campaigns.viewer import Viewer
from journal.models import Page
from journal.queries.listing import NamedThing
from journal.text import links
from journal.text.columns import listed_links
from journal.text.links import Link, folded_name, plain_name
from transfer.vaults.planning import Plan


def adopt_orphaned_links(viewer: Viewer, plan: Plan) -> None:
    """Adds the pages that hold such links to the plan's updates."""
    new_pages = _by_title([page for page in plan.new_pages if page.vault_path])
    if not new_pages:
        return
    pages = Page.objects.seen_by(viewer)
    present = {f"page:{pk}" for pk in pages.values_list("pk", flat=True)}

    def tied(link: Link) -> str:
        is_orphaned = link.key.startswith("page:") and link.key not in present
        if is_orphaned and (page := new_pages.get(folded_name(link.name))):
            return page.link(link.heading, link.label).stored
        return link.stored

    @cache
    def needs_tying(inside: str) -> bool:
        return tied(links.parse_stored(inside)) != f"[[{inside}]]"

    for pk, listed in list(pages.filter(links__contains="page:").values_list("pk", "links")):
        if any(map(needs_tying, listed_links(listed))):
            for text, vault_text in pages.filter(pk=pk).values_list("text", "vault_text"):
                values = plan.updates.setdefault(pk, {})
                values["text"] = links.replaced(values.get("text", text), tied)
                values["vault_text"] = links.replaced(values.get("vault_text", vault_text), tied)


def _by_title(pages: list[Page]) -> dict[str, NamedThing]:
    """Without namesakes, since an old link does not say which of them it meant."""
    titles = [folded_name(plain_name(page.title)) for page in pages]
    counts = Counter(titles)
    named = zip(titles, pages, strict=True)
    return {title: NamedThing("page", page.pk, page.title) for title, page in named if counts[title] == 1}
