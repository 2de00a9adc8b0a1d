"""The command that rolls on a page's list or table."""

from campaigns.live.caching import cached
from campaigns.live.tokens import rows
from campaigns.viewer import Viewer
from journal.models import Page
from journal.queries import prose, table_rolls
from journal.text import table_odds
from journal.text.tables import KeyedTable, Source
from rulebook.errors import RuleError
from screens.commands import names, vocabulary
from screens.commands.command import Command, Preview, Step
from screens.commands.grammar import Match, Slot, Values, Words
from screens.commands.vocabulary import Vocabulary, either, keyword

MOST_PAGES_READ = 8


@cached(rows(Page))
def _titles(viewer: Viewer) -> names.Names:
    return names.Names(Page.objects.seen_by(viewer).values_list("pk", "title"))


@cached(rows(Page) | prose.READS)
def _tables_on(viewer: Viewer, page_id: int) -> tuple[str, list[KeyedTable]]:
    """With the page's title."""
    source = Source("page", page_id, "text")
    page = table_rolls.holder_of(viewer, source)
    if not page:
        return "", []
    return page.title, table_rolls.tables_in(viewer, source, page)


def _slots(known: Vocabulary) -> list[Slot]:
    def page_with_a_table(words: Words) -> Match | None:
        if vocabulary.dice(words):  # "roll 2d6" is plain dice, even beside a page called "2d6 omens".
            return None
        match = _titles(known.viewer).match(words)
        if not match:
            return None
        ids = [pk for pk in match.meanings[:MOST_PAGES_READ] if _tables_on(known.viewer, pk)[1]]
        if not ids:
            return None
        return Match(ids, match.shortened)

    return [
        Slot("roll", keyword("roll")),
        Slot("page", page_with_a_table, after="roll"),
        Slot("real_dice", either(vocabulary.real_dice, vocabulary.number), is_required=False, after="page"),
    ]


def _preview(viewer: Viewer, values: Values) -> Preview:
    title, tables = _tables_on(viewer, values["page"])
    preview = Preview(f"Roll on {title}", "dices", is_secret=True)
    if len(tables) > 1:
        return preview.refused(f"It has {len(tables)} lists or tables. Open the page, and tap the die beside one.")
    (table,) = tables
    fields: list[tuple[str, object]] = [("open_page", "on")]
    try:
        rolled = table_odds.read(table.written).table
        preview.details.append(f"{rolled.dice}, with {len(rolled.rows)} results")
        if "real_dice" in values:
            rolled.pick(lambda sides: sides, values["real_dice"])  # With a total, no die is thrown.
            preview.details.append(f"Real dice {values['real_dice']}")
            fields.append(("real_dice", values["real_dice"]))
    except RuleError as refusal:
        return preview.refused(refusal.message)
    preview.step = Step("Roll", "roll_table", (*table.source, table.key), fields)
    return preview


TABLE = Command("table", _slots, _preview, usage="Type “roll” and the title of a page.", expects="a page with a table")
