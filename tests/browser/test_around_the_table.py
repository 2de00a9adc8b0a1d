"""The first evening's checklist, the GM's keys, the shared TV and the phone's home screen."""

from campaigns.models import Campaign
from cities.models import CardTable
from combat.models import Bout, Fight
from tests.support import secrets
from tests.support.cast import Cast, Someone
from tests.support.secrets import GM_ONLY, MERCEDES_ONLY
from transfer.actions.campaigns import create_campaign


def test_the_checklist_leads_from_nothing_to_a_roll_on_a_phone(live, screen):
    live.moved_to(create_campaign(live.user, "New").campaign)
    gm = screen(live.gm)
    with gm.budget(2):
        gm.type("name", "Jane", "#guide")
        gm.tap("Seat", "#guide")
    gm.tap("Build one")
    gm.tap("Arbiter")
    gm.type("name", "Orsolya")
    gm.press(gm.page.locator("main form button.primary").last)
    gm.tap("Table")
    gm.sees("Jane plays Orsolya")
    gm.tap("Show the code")
    phone = screen(Someone(live, live.campaign.members.get(name="Jane")))
    gm.sees("This link has been opened")
    gm.page.keyboard.press("Escape")
    gm.tap("Call for one")
    gm.tap("", "[data-field=skill] > .chips")
    gm.tap("Apprentice")
    phone.tap("Roll", "#waiting")
    gm.sees("You are ready to play")
    gm.tap("Put this away")
    gm.lacks("You are ready to play")
    assert not Campaign.objects.get(pk=live.campaign.pk).shows_guide


def test_the_gms_keys(screen):
    demo = Cast(demo=True)
    gm = screen(demo.gm)

    def press(key):
        gm.page.keyboard.press(key)
        gm.settle()

    press("?")
    gm.sees("Roll all clashes", "dialog[open]")
    panels = {"t": "Test", "d": "dice", "f": "fight", "n": "NPC", "s": "loot", "p": "year 3"}
    for key, title in panels.items():
        press(key)
        gm.sees(title, "#panel-title")
        press("Escape")
    press("6")
    assert gm.page.url.endswith("/journal/")
    press("/")
    gm.page.keyboard.type("tud")
    assert gm.page.input_value("#finder-input") == "tud"

    fight = demo.all(Fight).running().get()
    gm.go(demo.url("fight", fight))
    for key, words in (("e", "Clashes"), ("r", "clashes with"), ("u", "Undone")):
        press(key)
        gm.sees(words, "#turn [aria-current]" if key == "e" else "#ledger-latest")
    gm.sees("Roll all", "#resolve-all")
    demo.gm.do("hurt", demo.character("Ansel"), damage=1)
    gm.go(demo.url("story", demo.mercedes))
    press("u")
    gm.sees("Undone: Ansel takes 1 damage", "#ledger-latest")

    press("?")
    gm.tap("Use these keys")
    press("Escape")
    gm.page.reload()
    press("d")
    assert gm.page.locator("dialog[open]").count() == 0


def test_the_tv_follows_the_table_and_its_link_can_be_revoked(screen):
    demo = Cast(demo=True)
    secrets.plant(demo)
    gm = screen(demo.gm, demo.url("players"))
    gm.tap("Make a link for it")
    gm.tap("The TV's link")
    seat = demo.campaign.members.get(is_screen=True)
    assert gm.page.locator("dialog[open] input[readonly]").input_value().endswith(seat.link_path)
    tv = screen(Someone(demo, seat), width=1280)
    tv.sees("Ambush on the quay")
    demo.gm.do("roll_dice", dice="1d8", secret="on")
    demo.gm.do("roll_dice", dice="1d20")
    tv.sees("The GM rolls 1d20")
    tv.lacks("1d8")
    demo.gm.do("stake", demo.all(CardTable).get(), demo.jane, amount="1")
    tv.sees("Dealer")
    demo.gm.do("bet", demo.all(Bout).get(), demo.mercedes, amount="1", side="foes")
    tv.sees("Combat number")
    tv.lacks("True chance")
    assert tv.page.locator("main :is(form, a, button)").count() == 0
    for page in (tv.page.content(), demo.gm.read("tv"), demo.player.read("tv")):
        assert GM_ONLY not in page
        assert MERCEDES_ONLY not in page
    gm.tap("Revoke")
    tv.sees("Nothing here")


def test_the_sheet_can_go_on_a_home_screen_and_opens_there_without_cookies(live, screen):
    phone = screen(live.player)
    read = phone.page.context.new_cdp_session(phone.page).send("Page.getAppManifest")
    assert read["errors"] == []
    app = read["manifest"]
    assert (app["name"], app["display"]) == ("Test", "kStandalone")
    for icon in app["icons"]:
        phone.go(icon["url"])
        assert (
            phone.page.evaluate("`${document.images[0].naturalWidth}x${document.images[0].naturalHeight}`")
            == icon["sizes"]
        )
    phone.page.context.clear_cookies()
    phone.go(app["startUrl"])
    phone.sees("Mercedes", ".sheet-head")
