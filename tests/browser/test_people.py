"""Residents and a person's page, in a browser."""

from characters.models import Character
from cities.models import Block


def test_a_resident_is_invented_in_one_tap_and_leads_to_their_page(live, screen):
    gm = screen(live.gm, live.url("about", "block", live.named(Block, "The Eel Market")))
    with gm.budget(1):
        gm.tap("Invent someone here")
    person = live.all(Character).latest("pk")
    gm.sees(person.calling, "#hidden-residents")
    gm.tap(f"Reveal {person.name}")
    gm.press(gm.page.locator("#residents").get_by_role("link", name=person.name))
    gm.sees(person.want, "#secrets")


def test_a_players_phone_follows_what_the_gm_reveals_of_someone(live, screen):
    brill = live.add("Brill", is_npc=True)
    live.add("Old Wick", is_npc=True)
    for number in range(13):
        live.add(f"Clerk {number}", is_npc=True)
    page = live.url("about", "character", brill)
    gm, phone = screen(live.gm, page), screen(live.player, page)

    gm.tap("Edit want")
    gm.type("line", "A quiet night")
    live.gm.do("save_detail", brill, "looks", line="Scales to the elbow")
    gm.sees("Scales to the elbow", "#thing")
    gm.tap("Save")
    gm.sees("A quiet night", "#secrets")
    phone.sees("Scales to the elbow")
    phone.lacks("A quiet night")
    gm.tap("Reveal", "#detail-want")
    gm.sees("A quiet night", "#thing")
    phone.sees("A quiet night", "#thing")

    gm.tap("Add a tie")
    gm.type("words", "is the mother of")
    gm.page.locator("#find-other").fill("wick")
    gm.tap("Old Wick")
    gm.tap("Add in public")
    phone.sees("Old Wick", "#bonds")
    gm.press(gm.page.get_by_role("button", name="Make secret: Brill is the mother of Old Wick"))
    gm.sees("Old Wick", "#secrets")
    phone.lacks("Old Wick", "#thing")
