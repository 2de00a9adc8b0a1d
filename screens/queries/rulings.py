"""The GM's own rulings, as the rules page and search read them."""

from campaigns.live.caching import cached
from campaigns.live.tokens import rows
from campaigns.viewer import Viewer
from journal.models import Ruling
from journal.queries import prose
from screens.queries.rule_passages import Passage, outline


def by_section(viewer: Viewer) -> dict[str, Ruling]:
    """Those of which the viewer may read something. Their texts are whole, so show them with the `prose` component."""
    rulings = Ruling.objects.filter(campaign=viewer.campaign).written()
    return {ruling.section: ruling for ruling in rulings if prose.part_for(viewer, ruling.text).strip()}


def heading_of(viewer: Viewer, section: str) -> str | None:
    """None if no ruling can stand there. One that has outlived its section can still be changed."""
    if section in outline(viewer):
        return outline(viewer)[section].heading
    return Ruling.objects.filter(campaign=viewer.campaign, section=section).values_list("heading", flat=True).first()


def passages(viewer: Viewer) -> list[Passage]:
    found = []
    for section, heading, text in _as_read(viewer):
        chapter = ""
        if titles := outline(viewer).get(section):
            chapter, heading = titles.chapter, titles.heading
        found.append(Passage.of_a_ruling(chapter, heading, section, text))
    return found


@cached(rows(Ruling) | prose.READS)
def _as_read(viewer: Viewer) -> list[tuple[str, str, str]]:
    """Each one's section, its heading, and the words that the viewer may read."""
    reader = prose.reader_for(viewer)
    return [
        (section, ruling.heading, reader.plain(prose.part_for(viewer, ruling.text)))
        for section, ruling in by_section(viewer).items()
    ]
