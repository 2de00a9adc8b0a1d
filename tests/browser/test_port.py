"""A GM builds a port from nothing, walks the party into its market, and sells them a rope."""

from characters.models import Character
from cities.models import Neighborhood


def test_a_port_is_built_entered_and_shopped_in(live, screen):
    live.gm.do("travel", who=[live.jane, live.mercedes], neighborhood=live.named(Neighborhood, "Dockside"), days=0)
    gm, phone, tv = screen(live.gm), screen(live.player), screen(live.tv)
    gm.tap("Places")
    gm.type("name", "Gullhaven", "#generate")
    gm.tap("Build it by hand")
    gm.tap("New neighborhood", "#index")
    gm.type("name", "The Quays")
    gm.tap("Add the neighborhood")
    with gm.budget(4):
        gm.tap("New block", "#index")
        gm.type("name", "Net Menders' Market")
        gm.tap("Market")
        gm.tap("Add the block")
    gm.press(gm.page.locator("[id$=-description] summary"))
    gm.type("text", "Tar, twine and gulls. %%The harbourmaster listens.%%", "[id$=-description]")
    gm.tap("Save", "[id$=-description]")
    gm.tap("Add a hook")
    gm.type("text", "A net came up with a crown in it.")
    gm.tap("Add the hook")
    for watcher in (phone, tv):
        watcher.lacks("Gullhaven")

    gm.tap("Table")
    with gm.budget(3):
        gm.tap("Move")
        gm.tap("Gullhaven")
        gm.tap("Net Menders' Market")
    gm.sees("The harbourmaster listens", "#scene")
    with gm.budget(1):
        gm.tap("Invent someone here")
    resident = live.all(Character).get(home__block__name="Net Menders' Market")
    for watcher, part in ((phone, "#scene"), (tv, "#place")):
        for words in ("Net Menders' Market", "Tar, twine and gulls.", resident.name, "Rope"):
            watcher.sees(words, part)
        watcher.lacks("harbourmaster")
        watcher.lacks("crown in it")

    purse = live.jane.purse
    with gm.budget(3):
        gm.tap("Rope", "#scene")
        gm.press(gm.within().get_by_role("button", name="Jane"))
    assert (live.items("Jane")["Rope"], live.jane.purse) == (1, purse - 2)

    phone.tap("Rope", "#scene")
    phone.tap("Ask")
    gm.sees("Rope", "#to-do")
    with gm.budget(1):
        gm.tap("Sell", "#to-do")
    assert live.items("Mercedes")["Rope"] == 1

    gm.tap("Reveal", ".secret-hook")
    phone.sees("crown in it", "#scene")
    tv.sees("crown in it", "#place")
    assert gm.fits_one_screen()
