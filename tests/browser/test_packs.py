"""A city goes from one campaign to another, through the pages."""

from campaigns.log.action import acting
from cities.models import City
from tests.support.cast import Cast
from tests.support.packs import build_port
from wares.models import Good


def test_a_pack_is_made_previewed_merged_and_undone(live, screen, tmp_path):
    build_port(live)
    maker = screen(live.gm)
    maker.tap("Test", "#campaign-menu")
    maker.tap("Packs")
    maker.tap("Download the pack")
    maker.sees("Choose at least one")
    maker.tap("Port")
    maker.tap("Without secrets")
    with maker.page.expect_download() as download:
        maker.find("Download the pack").click()
    assert download.value.suggested_filename == "port-pack-without-secrets.zip"
    download.value.save_as(saved := tmp_path / "port.zip")

    other = Cast()
    with acting(other.gm.member):
        Good.objects.create(campaign=other.campaign, name="Best tar", price=50)
    gm = screen(other.gm, other.url("packs"))
    gm.page.set_input_files("[name=file]", saved)
    gm.tap("Show what it would do")
    gm.sees("Price: yours 50, theirs 3.", "#clashes")
    gm.sees("Brill", "#new")
    gm.tap("Take theirs")
    gm.tap("Merge")
    gm.sees("Added: 1 city, 3 people")
    assert other.named(Good, "Best tar").price == 3
    gm.tap("Undo", "#ledger")
    gm.sees("Undone")
    assert not other.all(City).filter(name="Port").exists()
