"""A campaign's life outside play, through the pages: accounts, a co-GM, export, import and deletion."""

from django.urls import reverse

from campaigns.accounts import sign_in_links
from tests.support.cast import Cast, Someone

PASSWORD = "griffons like fish"


def test_export_delete_bring_back_and_import_the_world(screen, tmp_path):
    demo = Cast(demo=True)
    gm, phone = screen(demo.gm), screen(demo.player)
    gm.tap("The Salt Road", "#campaign-menu")
    gm.tap("Campaign: rename or export")
    with gm.page.expect_download() as download:
        gm.find("Export").click()
    assert download.value.suggested_filename.startswith("the-salt-road-20")
    download.value.save_as(saved := tmp_path / "saved.zip")

    gm.tap("Delete this campaign")
    gm.type("name", "The Salt", "details")
    gm.press(gm.page.get_by_role("button", name="Delete", exact=True))
    gm.sees("Type the campaign's name")
    gm.type("name", "the salt road", "details")
    gm.press(gm.page.get_by_role("button", name="Delete", exact=True))
    gm.sees("The Salt Road is deleted")
    phone.sees("Nothing here")
    gm.tap("Deleted campaigns")
    gm.tap("Bring back")
    gm.sees("Mercedes", "#party")
    gm.sees("Ambush on the quay", "#needs-you")

    gm.tap("The Salt Road", "#campaign-menu")
    gm.tap("All campaigns")
    gm.tap("Import a campaign")
    (tmp_path / "cut.zip").write_bytes(saved.read_bytes()[:9000])
    for file, words in ((tmp_path / "cut.zip", "cut off or damaged"), (saved, "Your first evening")):
        gm.page.set_input_files("[name=file]", file)
        gm.page.check("[name=world_only]")
        gm.tap("Import")
        gm.sees(words)
    gm.lacks("Mercedes")
    gm.tap("Cast", ".places")
    gm.sees("Captain Vesk")


def test_the_owner_adds_a_gm_who_signs_in_and_shares_a_campaign(live, screen):
    owner, name = screen(live.gm), f"jane{live.campaign.pk}"
    owner.go(reverse("sign_in", args=[sign_in_links.new_gm_link(sign_in_links.owner())]))
    owner.go("/campaigns/")
    owner.sees("Your account: gm")
    owner.tap("Accounts")
    owner.type("username", name)
    owner.tap("Add a GM")
    given = owner.page.get_by_label(f"Password for {name}").input_value()

    second = owner
    second.tap("Campaigns")
    second.tap("Sign out")
    second.tap("Sign in as a GM")
    for password, words in (("a guess", "do not match"), (given, "Name your first campaign")):
        second.type("username", name.title())
        second.type("password", password)
        second.tap("Sign in")
        second.sees(words)
    second.tap("Your account")
    for field, value in {"current": given, "password": PASSWORD, "again": PASSWORD}.items():
        second.type(field, value)
    second.tap("Save")
    second.sees("Your password is saved")

    first = screen(Someone(live, live.gm.member, live.user), live.url("campaign"))
    first.type("name", name, "#gms")
    first.tap("Add co-GM")
    second.go("/")
    second.sees("Mercedes", "#party")
    first.tap("Remove", "#gms")
    second.sees("Nothing here")
