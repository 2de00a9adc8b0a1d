"""A recap's title and text. Sharing it as it stands gives nothing away."""

from dataclasses import dataclass

from campaigns.models.log import LineQuerySet
from campaigns.viewer import Viewer
from journal.models import LONGEST_PAGE, LONGEST_TITLE
from screens.queries.recaps import quoting
from screens.queries.recaps.happenings import Gathered
from screens.queries.recaps.sentences import Writer

ROOM_TO_EDIT = 20_000


@dataclass(frozen=True)
class Draft:
    title: str
    public: str
    secret: str
    has_personal: bool
    """Whether there is anything that only one player was told of, and that the GM may choose to tell them all."""

    @property
    def text(self) -> str:
        if not self.secret:
            return self.public
        return f"{self.public}\n\n:::secret\n{self.secret}\n:::".strip()


def draft(viewer: Viewer, lines: LineQuerySet, tells_personal: bool = False, quotes_if_empty: bool = False) -> Draft:
    standing = lines.filter(event__undone=False)
    last_day = standing.order_by("-pk").values_list("day", flat=True).first()
    if last_day is None:
        last_day = viewer.today
    gathered = Gathered(viewer, standing, last_day, tells_personal)
    rows = gathered.rows
    public = Writer(viewer, gathered.public, rows, rows.for_everyone).paragraphs()
    secret = Writer(viewer, gathered.secret, rows, rows.for_the_gm).paragraphs()

    without_facts = standing.filter(facts__isnull=True)
    quoted = quoting.quoted(viewer, without_facts.exclude(kind="roll"))
    if quotes_if_empty and not public:
        quoted = quoting.quoted(viewer, standing)
    public += [quoting.still_hurt(viewer, without_facts), *quoted]
    title = f"Recap, to {viewer.date(last_day)}"[:LONGEST_TITLE]
    return Draft(title, _fitted(public), _fitted(secret), gathered.has_personal)


def _fitted(paragraphs: list[str]) -> str:
    """Each of a page's two parts has half of its room."""
    text = "\n\n".join(filter(None, paragraphs))
    room = (LONGEST_PAGE - ROOM_TO_EDIT) // 2
    if len(text) <= room:
        return text
    whole_lines, _, _ = text[:room].rpartition("\n")
    return f"{whole_lines}\n\n(The rest does not fit on a page. It is in the log.)"
