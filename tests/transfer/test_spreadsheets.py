import io
import random
from decimal import Decimal

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from campaigns.log.action import acting
from characters.models import CreatureKind, Weapon
from cities.models import Block
from herblore.models import Herb, Part
from rulebook.errors import RuleError
from tests.support.admin_site import url
from tests.support.cast import Cast, snapshot
from tests.support.crawling import Page, visit
from tests.support.spreadsheets import load, workbook
from transfer.spreadsheets import exporting, files
from transfer.spreadsheets.columns import KINDS

CLEAN = 'name,damage,reach,description\nÉpée,3,1,"Thin, and long"\nFlail,4,0,\n'


def exported(cast, kind, form):
    return cast.gm.get("export_world", kind, **{form: ""}).content


SAVED_AS = {
    "semicolons": "name;damage;reach;description\nÉpée;3,0;1;Thin, and long\nFlail;4;0;\n",
    "tabs": "name\tdamage\treach\tdescription\nÉpée\t3\t1\tThin, and long\nFlail\t4\t0\n",
    "bom": CLEAN.encode("utf-8-sig"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a bom": CLEAN.encode("utf-16-le"),
    "old mac": CLEAN.replace("\n", "\r"),
    "title": f"My weapons; by name\n\n{CLEAN}",
    "sep": f"sep=,\r\n{CLEAN}",
    "floats and gaps": 'name,damage,reach,description,\n\n Épée ,3.0,1.00, "Thin, and long",\n,,,,\nFlail,4,0,,',
    "own columns": 'id,name,damage,reach,description\n1,Épée,3E+00,1,"Thin, and long"\n2,Flail,4,0,\n3,,,,\n',
    "headers": 'REACH , Description,Name,Damage\n1,"Thin, and long",Épée,3\n0,,Flail,4\n',
    "xlsx": workbook(
        ["Weapons"],
        [],
        ["Name", "Damage", "Reach", "Description"],
        ["Épée", 3.0, 1, "Thin, and long"],
        ["Flail", "4", 0],
    ),
}


@pytest.mark.parametrize("saved", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(cast, saved):
    load(cast, "weapons", SAVED_AS[saved])
    new = cast.all(Weapon).filter(price=0).order_by("pk").values_list("name", "damage", "reach", "description")
    assert list(new) == [("Épée", 3, 1, "Thin, and long"), ("Flail", 4, 0, "")]


@pytest.mark.parametrize(
    ("kind", "content", "reason"),
    [
        ("weapons", CLEAN + "Maul,7,0,\n", "Row 4, column “damage”: Ensure this value is less than or equal to 6"),
        ("weapons", CLEAN + "Maul,2.5,0,\n", "Row 4, column “damage”: “2.5” is not a whole number"),
        ("weapons", CLEAN + "Maul,,0,\n", "Row 4, column “damage”: it is empty"),
        ("weapons", CLEAN + "FLAIL,2,0,\n", "Row 4, column “name”: it repeats row 3"),
        ("weapons", CLEAN + "Maul,2,0,a,b\n", "Row 4, column “E”: “b” has no header"),
        ("weapons", CLEAN + 'Maul,2,0,"open\nAxe,1,1,\n', "Row 4: a quote is never closed"),
        ("weapons", CLEAN + 'Maul,2,0,"6 foot\nAxe,1,1,"sharp" thing\n', "Row 4: a quote"),
        ("weapons", CLEAN.encode() + "Fiája,1,1,\n".encode("cp1252"), "all in UTF-8"),
        ("weapons", "name,damge\nMaul,1\n", "Row 1, column “damge”: is that “damage”"),
        ("herbs", "name,part,dose\nRue,leaf,1\nThe end\n", "Row 3, column “name”: “The end” stands alone"),
        ("weapons", "name,reach\nMaul,1\n", "column “damage”: a new row needs it"),
        ("weapons", "name,damage,skill\nMaul,1,Sailor\n", "Row 2, column “skill”"),
        ("weapons", "name,damage,range\nMaul,1,1.000\n", "could mean thousands or decimals"),
        ("weapons", workbook(["name", "damage"], ["Maul", "=1+1"]), "Row 2, column “B”: its formula has no result"),
        ("weapons", b"PK\x03\x04junk", "workbook cannot be read"),
        ("weapons", b"\x00\x01\x02junk\x81", "neither a CSV"),
        ("weapons", "", "No header row"),
        ("weapons", b"x" * 1_000_001, "over 1 MB"),
        ("skills", "name,role\nAthlete,\n", "the rules need a skill"),
        (
            "herbs",
            "name,part,dose,effects\nRue,leaf,1,sleep\nRue,root,2,poison\n",
            "Row 3, column “effects”: it disagrees with row 2",
        ),
        ("herbs", "name,part,dose\nRue,leaf,0.125\n", "more than 2 decimal places"),
        ("blocks", "name,kind\nPit,Arena\n", "column “city”: the file has no such column"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "file",
)
def test_what_is_wrong_is_refused_with_its_place_and_nothing_is_imported(cast, kind, content, reason):
    before = snapshot()
    with pytest.raises(RuleError, match=reason):
        load(cast, kind, content)
    assert snapshot() == before


def test_older_names_are_read(cast):
    load(cast, "creatures", "name,rank,health,damage\nOgre,Journeyman,5,3\n")
    load(cast, "skills", "name,attribute\nHerbalist,Mindfulness\n")
    assert (cast.named(CreatureKind, "Ogre").rank, cast.skill("Chemist").aptitude) == (2, "mindfulness")


def test_a_herb_has_a_row_for_each_part_and_a_block_is_known_by_its_place(cast):
    load(
        cast, "herbs", "name;part;dose;effects\nRue;leaf;0,25;sleep, healing\nRue;root;2;\nCatnip;leaves;0,5;healing\n"
    )
    assert list(cast.named(Herb, "Rue").parts.values_list("dose", flat=True)) == [Decimal("0.25"), 2]
    assert cast.all(Part).get(herb__name="Catnip").dose == Decimal("0.5")
    changes = load(
        cast, "blocks", "city,neighborhood,name,kind\nsaltmarket,dockside,keel yard,Beach\nPort,Quay,Keel Yard,Inn\n"
    )
    assert [change.split()[:2] for change in changes] == [
        ["Change", "block"],
        ["Add", "city"],
        ["Add", "neighborhood"],
        ["Add", "block"],
    ]
    assert cast.all(Block).filter(name="Keel Yard").count() == 2


@pytest.mark.parametrize("form", ["csv", "xlsx"])
@pytest.mark.parametrize("kind", KINDS)
def test_seeded_round_trips(cast, kind, form):
    """Importing an export changes nothing, and gives another campaign the same rows. No cell is a formula."""
    chance, model = random.Random(kind), KINDS[kind].model
    bits = [
        "=1+1",
        "+",
        "-2",
        "@a",
        "'",
        "'=",
        '"',
        ",",
        ";",
        "\t",
        "\n",
        "é",
        "漢",
        "_x0041_",
        "\x07",
        "sep=",
        "3.0",
        " ",
    ]
    with acting(cast.gm.member):
        for number, row in enumerate(cast.all(model)):
            awkward = ["".join(chance.choices(bits, k=4)).strip() for _ in range(2)]
            row.name = f"{' '.join(awkward[0].split())} {number}".strip()
            setattr(row, "purpose" if model is Block else "description", awkward[1])
            row.save()
    content, elsewhere = exported(cast, kind, form), Cast()
    before = snapshot()
    assert load(cast, kind, content) == []
    assert snapshot() == before
    assert load(elsewhere, kind, content)
    ours, theirs = (exporting.table(owner.campaign, KINDS[kind]) for owner in (cast, elsewhere))
    assert [row for row in ours if row not in theirs] == []
    if form == "xlsx":
        assert "f" not in {cell.data_type for row in openpyxl.load_workbook(io.BytesIO(content)).active for cell in row}
    else:
        assert files.to_csv([["=1", "'=1", " @a", "a=1"]]) == "'=1,''=1,' @a,a=1\r\n"


def test_the_admin_site_shows_what_an_import_will_do_and_it_is_one_undo(cast):
    page = cast.url("import_world", "weapons")
    assert page in visit(cast.gm, url(Weapon, "changelist")).links
    before = snapshot()
    html = cast.gm.client.post(page, {"file": SimpleUploadedFile("w.csv", (CLEAN + "sword,5,1,\n").encode())}).text
    assert all(text in html for text in ("Add weapon “Épée”", "Change weapon “Sword”: damage “3” to “5”"))
    assert snapshot() == before
    assert "3 changes" in cast.gm.do("confirm_import", "weapons", **Page(page, html).form("confirm_import").values)
    cast.gm.undo()
    assert snapshot() == before


def test_a_missing_or_damaged_file_is_refused_at_either_step(cast):
    response = cast.gm.client.post(cast.url("import_world", "weapons"), {"empty": "clear"})
    assert response.status_code == 422
    assert "Choose a file." in response.text
    for content in ("not base 64!", "é"):
        assert "did not arrive whole" in cast.gm.refused("confirm_import", "weapons", content=content)


def test_the_commands(cast, tmp_path):
    Cast()
    cast.gm.do("rename_campaign", name="Only ours")
    (tmp_path / "w.csv").write_text(CLEAN, encoding="utf-8")
    with pytest.raises(CommandError, match="Name exactly one campaign"):
        call_command("export_world", "weapons")
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("import_world", "weapons", str(tmp_path / "none.csv"), campaign="only ours")
    out = io.StringIO()
    call_command("import_world", "weapons", str(tmp_path / "w.csv"), campaign="Only ours", stdout=io.StringIO())
    call_command("export_world", "weapons", campaign="Only ours", stdout=out)
    assert out.getvalue().startswith("name,damage,reach,")
    assert "\r\nFlail,4,0,0,Combatant (Strength)," in out.getvalue()


def test_short_rows_and_empty_numbers_leave_values_as_they_are(cast):
    changes = load(cast, "weapons", "name,damage,reach,range,price,description\nBow,2\nSling,,,,20\n")
    assert changes == ["Change weapon “Bow”: damage “3” to “2”", "Change weapon “Sling”: price “1” to “20”"]


def test_a_workbook_with_two_likely_sheets_is_refused(cast):
    book, out = openpyxl.load_workbook(io.BytesIO(SAVED_AS["xlsx"])), io.BytesIO()
    book.copy_worksheet(book.active)
    book.save(out)
    with pytest.raises(RuleError, match="Several sheets"):
        load(cast, "weapons", out.getvalue())
