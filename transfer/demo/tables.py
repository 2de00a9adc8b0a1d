"""Two tables to roll on: rumours by weight, and encounters on 2d6."""

from campaigns.log.action import acting
from campaigns.models import Member
from journal.actions import pages, table_rolls
from journal.models import Page
from journal.queries.reader import Reader
from journal.queries.table_rolls import tables_in
from journal.text import table_odds
from journal.text.tables import Source

RUMOURS = """What is said over a drink in [[Saltmarket]].

- 3x Somebody bought every auger in town last week. %%True.%%
- 2x [[Captain Vesk|A masked officer]] pays in new silver.
- The tide has not been right since the old harbourmaster drowned. %%False.%%"""
ENCOUNTERS = r"""| 2d6 | On the quays by night |
|---|---|
| 2–4 | 1d4+1 [[Reef crab\|reef crabs]], busy with something under a tarpaulin |
| 5–8 | A lamplighter, who wants company as far as the next lamp |
| 9–10 | 2d4 sailors, looking for their ship |
| 11+ | A boat with muffled oars %%bound for the Gannet%% |"""


def add_tables(gm: Member) -> None:
    _add(gm, "Encounters", ENCOUNTERS)
    rumours = _add(gm, "Rumours", RUMOURS)
    with acting(gm) as action:
        (table,) = tables_in(action, Source("page", rumours.pk, "text"), rumours)
        table_rolls.roll(action, table.key, rumours.title, table_odds.read(table.written), typed=2)


def _add(gm: Member, title: str, text: str) -> Page:
    page = Page(campaign=gm.campaign, author=gm, title=title, folder="Prep")
    with acting(gm) as action:
        pages.save(action, page, pages.revise(Reader(action, page), "", text, was=""))
    page.refresh_from_db()
    return page
