"""Making a thing from a link, and editing it where it stands."""

from playwright.sync_api import expect

from characters.models import Weapon
from journal.models import Page


def test_a_link_to_nothing_becomes_a_weapon_that_a_player_reads(live, screen):
    live.gm.do("save_page", title="Rumours", text="The captain wants a [[Harpoon]].", audience="all")
    rumours = live.url("page", live.all(Page).get(title="Rumours"))
    gm, player = screen(live.gm, rumours), screen(live.player, rumours)
    with gm.budget(5):
        gm.tap("create it")
        gm.tap("Weapon")
        gm.fill("#figures", price="2s", damage=4)
        gm.tap("Save", "#figures")
    gm.sees("2s", "#figures dl")
    expect(gm.page.locator("#figures-form")).to_be_hidden()

    player.sees("Harpoon", "article a")
    player.tap("Harpoon")
    player.sees("2s", "#figures")
    gm.tap("Rename")
    gm.type("name", "Whaling iron", "#thing-name")
    gm.page.keyboard.press("Enter")
    player.sees("Whaling iron", "h1")
    gm.tap("Delete this weapon")
    gm.sees("Items", "h1")
    player.sees("Items", "h1")


def test_a_form_in_place_keeps_a_refused_change_and_drops_a_cancelled_one(live, screen):
    sword = live.named(Weapon, "Sword")
    gm = screen(live.gm, live.url("about", "weapon", sword))
    reach, price = gm.page.locator("[name=reach]"), gm.page.locator("[name=price]")
    gm.tap("Edit the figures")
    gm.type("reach", 99)
    live.gm.do("rename_thing", "weapon", sword, name="Sabre")
    gm.sees("Sabre", "h1")
    gm.tap("Save", "#figures")
    gm.sees("Type a whole number", "[data-field=reach]")
    expect(reach).to_have_value("99")

    gm.tap("Cancel", "#figures")
    values = {"price": "7b", "damage": sword.damage, "reach": sword.reach, "range": 0, "skill": sword.skill}
    live.gm.do("save_figures", "weapon", sword, **values)
    gm.sees("7b", "#figures dl")
    gm.tap("Edit the figures")
    expect(reach).to_have_value(str(sword.reach))
    expect(price).to_have_value("7b")
    gm.lacks("Type a whole number")
