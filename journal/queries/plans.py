"""What stands in tonight's plan. All of this is for the GM."""

from campaigns.live.caching import cached
from campaigns.live.tokens import rows
from campaigns.viewer import Viewer
from cities.models import Hook
from journal.models import Evening
from journal.queries import prose
from journal.text import links
from journal.text.plans import Plan, as_a_line


def has_thing(viewer: Viewer, kind: str, pk: int) -> bool:
    """Whether an unticked line links to it."""
    return any(f"[[{kind}:{pk}]]" in line for line in _unticked_lines(viewer))


def has_hook(viewer: Viewer, hook: Hook) -> bool:
    return _without_names(line_for(viewer, hook)) in _unticked_lines(viewer)


def line_for(viewer: Viewer, hook: Hook) -> str:
    """As it is stored. The link to its block leads to the rest of a long hook."""
    block = prose.reader_for(viewer).known.get(f"block:{hook.block_id}")
    assert block
    return f"{block.link(heading='', label='').stored}: {as_a_line(hook.text)}".strip()


def words_of(viewer: Viewer, stored_line: str) -> str:
    return prose.readable(viewer, as_a_line(stored_line)).words() or "a picture"


@cached(rows(Evening))
def _unticked_lines(viewer: Viewer) -> list[str]:
    evening = Evening.objects.tonight(viewer.campaign)
    if not evening:
        return []
    return [_without_names(box.words) for box in Plan(evening.plan).boxes() if not box.is_ticked]


def _without_names(stored: str) -> str:
    """A tied link stores the name of the day, and whether that was public. Only its key lasts."""
    return links.replaced(stored, lambda link: f"[[{link.key or link.name}]]")
