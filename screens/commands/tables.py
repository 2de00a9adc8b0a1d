"""The command that rolls on a page's list or table, by the page's title or the heading above it."""

import re
from typing import NamedTuple

from django.utils.text import Truncator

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
_HEADING_OR_ROW = re.compile(
    r"^[ \t>]*+(?:#{1,6}[ \t](?P<heading>.{1,200})|[-+*][ \t]|[0-9]{1,9}[.)][ \t]|.*\|)", re.MULTILINE
)


class Rollable(NamedTuple):
    title: str
    """Of its page."""
    name: str
    table: KeyedTable


def _names_for(title: str, heading: str) -> list[str]:
    return [title, heading, f"{title} {heading}"]


@cached(rows(Page))
def _pages(viewer: Viewer) -> names.Names:
    """Those that seem to have a list or table. Only the few that match are then parsed."""
    named = []
    for pk, title, text in Page.objects.seen_by(viewer).values_list("pk", "title", "text").iterator():
        heading = ""
        headings = set()
        for line in _HEADING_OR_ROW.finditer(text):
            if line["heading"]:
                heading = line["heading"]
            else:
                headings.add(heading)
        named += [(pk, name) for name in {name for heading in headings for name in _names_for(title, heading)}]
    return names.Names(named)


@cached(rows(Page) | prose.READS)
def _tables_on(viewer: Viewer, page_id: int) -> dict[str, Rollable]:
    """By key. A list within another is rolled from its page."""
    source = Source("page", page_id, "text")
    page = table_rolls.holder_of(viewer, source)
    if not page:
        return {}
    tables = [table for table in table_rolls.tables_in(viewer, source, page) if not table.written.is_nested]
    return {table.key: Rollable(page.title, table_rolls.name_of(viewer, page, table), table) for table in tables}


def _slots(known: Vocabulary) -> list[Slot]:
    def table(words: Words) -> Match | None:
        if vocabulary.dice(words):  # "roll 2d6" is plain dice, even beside a page called "2d6 omens".
            return None
        pages = _pages(known.viewer).match(words)
        if not pages:
            return None
        found = [one for pk in pages.meanings[:MOST_PAGES_READ] for one in _tables_on(known.viewer, pk).values()]
        named = [
            (place, name)
            for place, one in enumerate(found)
            for name in _names_for(one.title, one.table.written.heading)
        ]
        match = names.Names(named).match(words)
        if not match:
            return None
        tables = [found[place].table for place in match.meanings]
        return Match([(one.source.pk, one.key) for one in tables], match.shortened)

    return [
        Slot("roll", keyword("roll")),
        Slot("table", table, after="roll"),
        Slot("real_dice", either(vocabulary.real_dice, vocabulary.number), is_required=False, after="table"),
    ]


def _preview(viewer: Viewer, values: Values) -> Preview:
    page_id, key = values["table"]
    _, name, table = _tables_on(viewer, page_id)[key]
    preview = Preview(f"Roll on {name}", "dices", is_secret=True)
    fields: list[tuple[str, object]] = [("open_page", "on")]
    try:
        reading = table_odds.read(table.written)
        rolled = reading.table
        preview.details.append(f"{rolled.dice}, with {len(rolled.rows)} results")
        first = table_rolls.words_for_the_gm(viewer, reading.results[0][:1])
        preview.details.append(f"The first is “{Truncator(first).chars(40)}”")
        if "real_dice" in values:
            rolled.pick(lambda sides: sides, values["real_dice"])  # With a total, no die is thrown.
            preview.details.append(f"Real dice {values['real_dice']}")
            fields.append(("real_dice", values["real_dice"]))
    except RuleError as refusal:
        return preview.refused(refusal.message)
    preview.step = Step("Roll", "roll_table", (*table.source, table.key), fields)
    return preview


TABLE = Command(
    "table",
    _slots,
    _preview,
    usage="Type “roll” and the title of a page, or a heading on it.",
    expects="a page or heading with a table",
)
