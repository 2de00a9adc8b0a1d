"""A whole evening with a GM, two phones and the TV: it is planned, played, ended, and recalled at the next."""

from dataclasses import dataclass

from playwright.sync_api import expect

from campaigns.log.action import acting
from cities.models import Block, BlockKind, Hook, Neighborhood
from tests.browser.screen import Screen
from tests.support.writing import write

PLAN = """- [ ] Reach [[Net Market]]
- [ ] [[The wet letter]]
- [ ] Ask for [[Rumours]]
- [ ] [[Rats in the nets]]
- [ ] The harbourmaster calls in her debt"""
RUMOURS = """| d6 | Rumour |
|---|---|
| 1-3 | The eels are early. |
| 4-6 | The lamp is out. %%It was planted by Pell.%% |"""
SECRETS = ("Zorvath", "harbourmaster", "forgery", "ferryman lied", "planted by")


@dataclass
class Table:
    gm: Screen
    mercedes: Screen
    jane: Screen
    tv: Screen

    @property
    def watchers(self):
        return self.mercedes, self.jane, self.tv

    def keeps_its_secrets(self):
        for watcher in self.watchers:
            html = watcher.page.content()
            assert [secret for secret in SECRETS if secret in html] == []


def test_an_evening_from_prep_to_last_time(live, screen, tmp_path):
    build_the_world(live)
    table = Table(screen(live.gm), screen(live.player), screen(live.other), screen(live.tv))
    for step in STEPS:
        step(table)
        table.keeps_its_secrets()
        assert table.gm.fits_one_screen() or "/journal/" in table.gm.page.url

    with table.jane.budget(1), table.jane.page.expect_download() as download:
        table.jane.tap("Take it home", "#last-time")
    download.value.save_as(tmp_path / "jane.html")
    taken_home = (tmp_path / "jane.html").read_text()
    for words in ("Footpad", "Come at low tide", "took an injury", "A crown came up in a net"):
        assert words in taken_home
    assert [secret for secret in SECRETS if secret in taken_home] == []


def build_the_world(live):
    dockside, kind = live.named(Neighborhood, "Dockside"), live.named(BlockKind, "Market")
    with acting(live.gm.member):
        market = Block.objects.create(campaign=live.campaign, neighborhood=dockside, kind=kind, name="Net Market")
        Hook.objects.create(campaign=live.campaign, block=market, text="A crown came up in a net.")
    live.add("Zorvath", {"Hunter": 3}, is_npc=True, hidden=True, alias="Hooded man")
    write(live.gm, "Come at low tide. %%It is a forgery.%%", title="The wet letter", audience="private")
    write(live.gm, RUMOURS, title="Rumours", audience="private")
    party = [live.jane, live.mercedes]
    live.gm.do(
        "create_fight",
        name="Rats in the nets",
        party=party,
        goon="Rat",
        count=1,
        rank="Novice",
        kind_count=1,
        style="clash",
        prepare="on",
    )


def write_the_plan(table):
    gm = table.gm
    gm.press(gm.page.locator("#plan summary"))
    gm.type("text", PLAN, "#plan")
    gm.tap("Save", "#plan")
    gm.sees("Reach Net Market", ".is-next")


def go_to_the_market(table):
    gm = table.gm
    with gm.budget(2):
        gm.tap("Reveal and go", "#tonight")
        gm.press(gm.page.get_by_role("checkbox", name="Reach Net Market"))
    for watcher in table.watchers:
        watcher.sees("Net Market")


def show_the_letter(table):
    gm = table.gm
    with gm.budget(2):
        gm.tap("Show", "#tonight")
        gm.sees("Every player will be able to read", "#what-it-reveals")
        gm.tap("Show", "#show-form")
    for watcher in table.watchers:
        watcher.sees("Come at low tide")
    table.keeps_its_secrets()
    table.mercedes.tap("Done")
    with gm.budget(1):
        gm.press(gm.page.get_by_role("button", name="Take down"))
    for watcher in table.watchers:
        watcher.lacks("Come at low tide")
    table.jane.sees("1 new", ".places")
    table.mercedes.lacks("1 new", ".places")
    gm.press(gm.page.get_by_role("checkbox", name="The wet letter"))


def roll_a_rumour(table):
    gm = table.gm
    gm.tap("Rumours", "#tonight")
    gm.tap("d6")
    gm.type("real_dice", 5)
    gm.tap("Roll")
    gm.tap("Tell players")
    for watcher in table.watchers:
        watcher.sees("The lamp is out.")
    gm.tap("Table")
    gm.press(gm.page.get_by_role("checkbox", name="Ask for Rumours"))


def make_a_thread_of_the_hook(table):
    gm = table.gm
    gm.tap("Reveal", ".secret-hook")
    with gm.budget(1):
        gm.tap("Make a thread")
    gm.tap("A crown came up in a net", "#threads")
    gm.tap("Add a progress track")
    gm.fill(steps="4", unit="clues")
    gm.tap("Add", "#add-track-form")
    gm.tap("Table")
    with gm.budget(1):
        gm.press(gm.page.get_by_role("button", name="Advance A crown"))
    table.tv.sees("1 of 4 clues", "#threads")


def slip_past_the_hooded_man(table):
    gm, jane = table.gm, table.jane
    with gm.budget(5):
        gm.tap("Footpad", "#party")
        gm.tap("Against…", "#dock")
        gm.press(gm.page.locator("#opposed .chip", has_text="Zorvath"))
        gm.press(gm.page.locator("#opposed .chip", has_text="Hunter"))
        gm.tap("Ask", "#opposed")
    jane.sees("against Hooded man", ".called-test")
    table.keeps_its_secrets()
    jane.type("real_dice", 9, ".called-test")
    jane.tap("Roll", ".called-test")
    gm.sees("Jane tests Footpad against Zorvath's Hunter", "#log")
    table.tv.sees("Hooded man")


def jot_two_notes(table):
    gm = table.gm
    with gm.budget(2):
        gm.tap("Jot")
        gm.type("text", "The ferryman lied")
        gm.page.keyboard.press("Enter")
    gm.sees("The ferryman lied", "#log")
    gm.page.keyboard.press("j")
    gm.page.locator("dialog[open] [name=text]").fill("Jane owes a favour")
    gm.tap("Tell the players")
    table.tv.sees("Jane owes a favour")


def fight_the_rat(table):
    gm = table.gm
    gm.press(gm.page.get_by_role("checkbox", name="Rats in the nets"))
    with gm.budget(1):
        gm.tap("Start", "#tonight")
    table.tv.sees("Rats in the nets", "#fight")
    for command in ("hurt mercedes 5", "hurt rat 20"):
        gm.page.locator("#finder-input").fill(command)
        gm.settle()
        gm.page.keyboard.press("Enter")
        gm.settle()
    gm.tap("End fight")
    gm.tap("Table")


def end_the_evening(table):
    gm = table.gm
    with gm.budget(2):
        gm.tap("End the evening")
        gm.sees("The harbourmaster calls in her debt", "#carried-over")
        gm.tap("End and share the recap")
    gm.tap("Table")


def open_the_next(table):
    retold = (
        "The party went to Net Market",
        "beat Rat",
        "Mercedes took an injury",
        "The party was shown The wet letter",
        "The lamp is out.",
        "went from 0 to 1 of 4 clues",
        "Jane owes a favour",
    )
    for screen in (table.gm, table.mercedes, table.jane):
        screen.page.reload()
        for words in retold:
            screen.sees(words, "#last-time")
    table.gm.sees("The ferryman lied", "#last-time .secret")
    expect(table.gm.page.locator("#tonight").get_by_role("checkbox")).to_have_accessible_name(
        "The harbourmaster calls in her debt"
    )
    with table.gm.budget(2):
        table.gm.tap("Show", "#last-time")
        table.gm.tap("Show", "#show-form")
    table.tv.sees("Mercedes took an injury")
    table.jane.tap("Done")


STEPS = (
    write_the_plan,
    go_to_the_market,
    show_the_letter,
    roll_a_rumour,
    make_a_thread_of_the_hook,
    slip_past_the_hooded_man,
    jot_two_notes,
    fight_the_rat,
    end_the_evening,
    open_the_next,
)
