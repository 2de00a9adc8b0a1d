from playwright.sync_api import expect

from cities.models import Block, City, Neighborhood
from tests.browser.test_look import problems


def test_any_block_is_three_taps_away_and_back_returns(live, screen):
    gm = screen(live.gm)
    with gm.budget(3):
        gm.tap("Places", ".places")
        gm.tap("Saltmarket", "main")
        gm.tap("Pie Corner", "#index")
    gm.page.reload()
    gm.sees("Pie Corner", "h1")
    gm.sees("The baker's sums", "#secrets")
    expect(gm.page.locator("#index [aria-current]")).to_be_in_viewport()
    assert gm.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    gm.page.go_back()
    gm.sees("Saltmarket", "h1")
    gm.tap("Dockside", ".city-graph")
    gm.sees("Dockside", "h1")


def test_a_phone_loses_a_block_that_is_hidden_and_has_it_again_after_undo(live, screen):
    inn = live.named(Block, "The Wet Dog")
    live.gm.do("reveal_place", "block", inn)
    address = f"{live.url('city', inn.neighborhood.city)}?block={inn.pk}"
    gm, phone = screen(live.gm, address), screen(live.player, address)
    phone.sees("The Wet Dog", "h1")
    gm.tap("Hide", "#secrets")
    phone.lacks("The Wet Dog")
    gm.tap("Undo", "#ledger-latest")
    phone.sees("The Wet Dog", "h1")


def test_a_chosen_block_and_neighborhood_are_accessible(live, screen):
    dockside = live.named(Neighborhood, "Dockside")
    live.gm.do("travel", who=[live.mercedes], days=0, neighborhood=dockside)
    live.gm.do("anger", dockside)
    live.gm.do("reveal_place", "block", live.named(Block, "The Wet Dog"), hide="")
    city = live.url("city", live.named(City, "Saltmarket"))
    urls = [f"{city}?neighborhood={dockside.pk}", f"{city}?block={live.named(Block, 'The Lucky Eel').pk}"]
    assert problems(screen(live.gm), [*urls, city]) == []
    assert problems(screen(live.player), urls[::-1]) == []


def test_a_block_is_added_from_its_city_in_four_taps(live, screen):
    gm = screen(live.gm, live.url("city", live.named(City, "Saltmarket")))
    with gm.budget(4):
        gm.tap("New block", "#index")
        gm.type("name", "The Rope Walk")
        gm.tap("Workshops")
        gm.tap("Add the block")
    gm.sees("The Rope Walk", "h1")
    gm.sees("Workshops in Dockside", "#place")
    gm.tap("Edit The Rope Walk", "#place")
    gm.fill(name="The Long Shed", neighborhood="Collegium")
    gm.tap("Save")
    gm.sees("Workshops in Collegium", "#place")
    gm.tap("Edit The Long Shed", "#place")
    gm.tap("Delete")
    gm.sees("Collegium", "h1")
    gm.lacks("The Long Shed", "#blocks")
    gm.tap("Undo", "#ledger-latest")
    gm.sees("The Long Shed", "#blocks")


def test_add_one_takes_an_empty_town_to_a_met_checklist(live, screen):
    gm = screen(live.gm, live.url("cities"))
    gm.tap("It is only a town")
    gm.tap("Build it by hand")
    assert problems(gm, [gm.page.url]) == []
    with gm.budget(5):  # Its neighborhood, and at most a block for each of the four supplies.
        for _ in range(6):
            if gm.find("Add one", "#checklist").count():
                gm.tap("Add one", "#checklist")
    gm.lacks("✕", "#checklist")


def test_a_hook_is_written_reworded_and_revealed_to_a_phone(live, screen):
    inn = live.named(Block, "The Wet Dog")
    live.gm.do("reveal_place", "block", inn)
    address = f"{live.url('city', inn.neighborhood.city)}?block={inn.pk}"
    gm, phone = screen(live.gm, address), screen(live.player, address)
    gm.tap("Add a hook")
    gm.type("text", "The cellar is flooded.")
    gm.tap("Add the hook")
    slip = f"#hook-{inn.hooks.last().pk}"
    gm.tap("Edit", slip)
    gm.type("text", "The cellar is dry. %%It is a tunnel.%%", slip)
    gm.tap("Save", slip)
    gm.tap("Reveal", slip)
    phone.sees("The cellar is dry.", "#learned")
    phone.lacks("tunnel")
    phone.lacks("Room four")
    gm.tap("Hide again", slip)
    phone.lacks("The cellar")
