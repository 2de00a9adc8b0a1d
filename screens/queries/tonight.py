"""Which of the pages that a plan links to are there to be rolled on, and not to be shown."""

from markdown_it.tree import SyntaxTreeNode

from campaigns.live.caching import cached
from campaigns.live.tokens import rows
from campaigns.text.prose import LONGEST
from campaigns.viewer import Viewer
from journal.models import Page
from journal.text import markdown


@cached(rows(Page))
def is_for_rolling(viewer: Viewer, page_id: int) -> bool:
    """Whether it holds lists or tables, with no more than a paragraph to introduce each. A long page is not read."""
    text = Page.objects.seen_by(viewer).filter(pk=page_id).values_list("text", flat=True).first() or ""
    if len(text) > LONGEST:
        return False
    try:
        blocks = SyntaxTreeNode(markdown.parse(text, markdown.Allowance(len(text)))).children
    except markdown.TooIntricate:
        return False
    tables = [block for block in blocks if _is_rollable(block)]
    passages = [block for block in blocks if block.type in ("paragraph", "blockquote")]
    return bool(tables) and len(passages) <= len(tables)


def _is_rollable(block: SyntaxTreeNode) -> bool:
    is_list = block.type in ("bullet_list", "ordered_list") and "contains-task-list" not in block.attrs.values()
    return is_list or block.type == "table"
