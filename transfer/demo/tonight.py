"""The demo's plan for tonight, and the handout that it links to."""

from campaigns.log.action import acting
from campaigns.models import Member
from journal.actions import pages, plans
from journal.models import Page
from journal.queries import prose
from journal.queries.reader import Reader

LETTER = """> The auger is paid for. Leave the lamp lit in room four, and burn this.

It is written on oiled silk, and smells of eel. %%The hand is [[Captain Vesk]]'s.%%"""
PLAN = """- [x] Orsolya names her price
- [ ] Who has been buying augers?
- [ ] [[The letter in the eel]]
- [ ] [[The griffon's ledge]]"""


def add_plan(gm: Member) -> None:
    with acting(gm) as action:
        letter = Page(campaign=gm.campaign, author=gm, title="The letter in the eel", folder="Prep")
        pages.save(action, letter, pages.revise(Reader(action, letter), "", LETTER, was=""))
        place = plans.TonightsPlan()
        place.write(action, place.row(action), prose.as_stored(action, PLAN), is_merged=False)
