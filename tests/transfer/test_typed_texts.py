"""The admin site, spreadsheets and the campaign file, with links and secret passages in things' texts."""

import csv
import io

from campaigns.log.action import acting
from campaigns.models import Campaign
from characters.models import Character, Weapon
from cities.models import Block, Hook
from journal.queries.prose import HOLDERS, linking_columns
from tests.support import admin_site
from tests.support.crawling import visit
from tests.support.spreadsheets import load, planned
from tests.transfer.test_campaign_file import imported
from transfer.campaign_file.writing import export
from transfer.spreadsheets import exporting
from transfer.spreadsheets.columns import KINDS

TYPED = "Made for [[Jane]].\n\n%%Stolen from [[Mercedes|her]].%%"


def tied(cast):
    return (
        f"Made for [[character:{cast.jane.pk}=Jane]].\n\n"
        f"%%Stolen from [[character:{cast.mercedes.pk}=Mercedes||her]].%%"
    )


def as_csv(cast, kind):
    out = io.StringIO()
    csv.writer(out).writerows(exporting.table(Campaign.objects.get(pk=cast.campaign.pk), KINDS[kind]))
    return out.getvalue()


def test_the_admin_site_shows_and_takes_a_text_as_it_is_typed(cast):
    page = admin_site.url(Weapon, "change", cast.named(Weapon, "Sword"))
    admin_site.save(cast, page, description=TYPED.replace("\n", "\r\n"))
    assert cast.named(Weapon, "Sword").description == tied(cast)
    assert visit(cast.gm, page).form().values["description"] == [TYPED]
    admin_site.save(cast, page)
    assert cast.named(Weapon, "Sword").description == tied(cast)
    assert "4,000 characters" in admin_site.save(cast, page, description="x" * 4001)


def test_the_admin_site_ties_the_links_in_the_gms_notes(cast):
    page = admin_site.url(Character, "change", cast.jane)
    admin_site.save(cast, page, gm_notes=TYPED)
    assert cast.jane.gm_notes == tied(cast)
    assert visit(cast.gm, page).form().values["gm_notes"] == [TYPED]


def test_a_spreadsheet_has_texts_as_they_are_typed_and_its_round_trip_changes_nothing(demo):
    load(demo, "weapons", f'name,description\nSword,"{TYPED}"')
    assert demo.named(Weapon, "Sword").description == tied(demo)
    hook = demo.all(Hook).first()
    demo.gm.do("save_text", "hook", hook, "text", text=TYPED, was=hook.text)
    demo.gm.do("save_text", "block", hook.block, "residents", text=TYPED, was=hook.block.residents)
    with acting(demo.gm.member):
        demo.all(Character).filter(name="Jane").update(name="Janet")
    for kind in ("weapons", "blocks"):
        sheet = as_csv(demo, kind)
        assert "Made for [[Janet]]" in sheet
        assert "character:" not in sheet
        assert planned(demo, kind, sheet).changes == []
    load(demo, "blocks", as_csv(demo, "blocks").replace("Made for", "Meant for"))
    assert demo.all(Block).get(pk=hook.block_id).hooks.filter(text__startswith="Meant for [[character:").exists()


def test_the_campaign_file_renumbers_the_links_in_every_long_text(demo):
    with acting(demo.gm.member):
        for model in HOLDERS.values():
            demo.all(model).update(**dict.fromkeys(linking_columns(model), tied(demo)))
    first_ids = tied(demo)
    copy = imported(export(demo.campaign))
    assert tied(copy) != first_ids
    for model in HOLDERS.values():
        for column in linking_columns(model):
            assert set(copy.all(model).values_list(column, flat=True)) == {tied(copy)}
