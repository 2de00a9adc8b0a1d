"""The command that passes time."""

from campaigns.viewer import Viewer
from characters.wording import counted
from downtime.actions import previews
from downtime.queries import cautions
from rulebook.downtime import YEAR
from rulebook.errors import RuleError
from screens.commands import vocabulary
from screens.commands.command import Command, Preview, Step
from screens.commands.grammar import Slot, Values
from screens.commands.vocabulary import Vocabulary, keyword

MOST_HAPPENINGS = 3


def _slots(known: Vocabulary) -> list[Slot]:
    return [Slot("verb", keyword("pass", "passes", "wait", "skip", "advance")), Slot("days", vocabulary.days)]


def _preview(viewer: Viewer, values: Values) -> Preview:
    """Where the GM has something to decide, Enter opens the full preview, which asks it."""
    days = values["days"]
    preview = Preview(f"Pass {counted(days, 'day')}", "hourglass")
    if not 1 <= days <= YEAR:
        return preview.refused(f"Pass from 1 to {YEAR} days in one step.")
    try:
        foreseen = previews.preview(viewer, previews.TimeToPass(days, start=None, answers={}))
    except RuleError as refusal:
        return preview.refused(refusal.message)
    preview.title += f", to {viewer.date(foreseen.end)}"
    preview.warnings = cautions.before(viewer, foreseen.end)
    panel_url = f"{viewer.url('preview')}?days={days}&start={foreseen.start}"
    if foreseen.decisions:
        preview.details.append(f"You have {counted(len(foreseen.decisions), 'thing')} to decide first.")
        preview.step = Step("Decide", panel_url=panel_url)
        return preview
    preview.details = _happenings(foreseen)
    fields = [("days", days), ("start", foreseen.start), ("version", foreseen.version)]
    preview.step = Step("Pass", "pass_days", fields=fields)
    preview.choices.append(Step("See it day by day first", panel_url=panel_url))
    return preview


def _happenings(foreseen: previews.Preview) -> list[str]:
    texts = [*foreseen.digests, *(text for _, text in foreseen.happenings)]
    if not texts:
        return ["Health refills overnight. Nothing else falls due."]
    if len(texts) > MOST_HAPPENINGS:
        return [*texts[:MOST_HAPPENINGS], f"And {len(texts) - MOST_HAPPENINGS} more."]
    return texts


PASS = Command(
    "pass",
    _slots,
    _preview,
    usage="Type “pass” and how long, like 3 days, 2 weeks or a month.",
    expects="a length of time",
)
