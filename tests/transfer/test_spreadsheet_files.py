"""Spreadsheets as people write them: everyday headers, stray cells, empty cells, several faults, and large files."""

import datetime
import tracemalloc
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.log.action import acting
from characters.models import CreatureKind, Weapon
from cities.models import Block
from herblore.models import Herb
from rulebook.errors import RuleError
from tests.support.cast import snapshot
from tests.support.crawling import Page
from tests.support.spreadsheets import load, planned, workbook
from transfer.actions.spreadsheets import import_world
from transfer.spreadsheets import exporting, files, tables
from transfer.spreadsheets.columns import KINDS


def sample(name):
    return (Path(__file__).parents[1] / "fixtures" / "spreadsheets" / name).read_bytes()


def faults(cast, kind, content):
    with pytest.raises(RuleError) as refusal:
        load(cast, kind, content)
    return refusal.value.message.split("\n")


def preview(cast, kind, content, **values):
    """The confirmation's values, from the upload form as it stands."""
    address = cast.url("import_world", kind)
    values = Page(address, cast.gm.read("import_world", kind)).form("import_world").values | values
    html = cast.gm.client.post(address, {**values, "file": SimpleUploadedFile("a.csv", content.encode())}).text
    return Page(address, html).form("confirm_import").values


@pytest.mark.parametrize(
    ("kind", "file", "change"),
    [
        ("weapons", "cost-column.csv", "Add weapon “Boathook”: damage 2; price 30"),
        ("creatures", "hp-dmg.csv", "Add creature “Mud crab”: health 4; damage 2"),
        ("weapons", "page-column.csv", "Add weapon “Gaff”: damage 2"),
        ("weapons", "error-in-own-column.xlsx", "Change weapon “Pike”: damage “2” to “4”"),
        ("weapons", "error-on-other-sheet.xlsx", "Change weapon “Pike”: damage “2” to “4”"),
        ("weapons", "escaped-emoji.xlsx", "Add weapon “Pike 😀”: damage 4"),
        ("weapons", "coloured-A19000.xlsx", "Change weapon “Pike”: damage “2” to “4”"),
        ("weapons", "coloured-last-row.xlsx", "Change weapon “Pike”: damage “2” to “4”"),
        ("weapons", "thirty-sheets.xlsx", "Change weapon “Pike”: damage “2” to “4”"),
    ],
)
def test_samples(cast, kind, file, change):
    assert load(cast, kind, sample(file)) == [change]


@pytest.mark.parametrize(
    ("content", "figures", "note"),
    [
        ("Weapon,Dmg.,Price (bronze)\nGaff,4,7\n", "damage 4; price 7", ""),
        ("name,damage,cost,price\nGaff,4,9,7\n", "damage 4; price 7", "are ignored: cost."),
        ("name,dmg,cost\nGaff,4,cheap\n", "damage 4", "“cost” is ignored, and not read as price. Row 2"),
        ("name,damage,cost\nGaff,4,7\n,,7\n", "damage 4; price 7", "Row 3 has no name"),
        ("name,damage,price\nGaff,４,1\u202f200\nTotal:,4,1200\n", "damage 4; price 1200", "Row 3 is a total"),
        ("name,damage,Image,Rank\nGaff,4,a,b\n", "damage 4", "are ignored: Image, Rank."),
        (workbook(["name", "damage"], ["Gaff", 4, None, "#REF!"]), "damage 4", "are ignored: column D."),
    ],
    ids=range(7),
)
def test_an_everyday_header_gives_way_to_a_files_own_use_of_it(cast, content, figures, note):
    plan = planned(cast, "weapons", content)
    assert plan.changes == [f"Add weapon “Gaff”: {figures}"]
    assert [note in told for told in plan.notes] == ([True] if note else [])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("name\nÉ,5,\n", "cp1252"),
        ("Name;dr\n€3,3,€3\n", "cp1252"),
        ("name,damage,description\r\n§,5,€3\n", "utf-8"),
        ("name\n€3,2,€3AxeAxe\nAxe,5,Axe€3\n", "utf-8-sig"),
        ("Name;dr\nÉ,3,ÉÉ\nÉ,0,ÉÉ\nÉ,2,\nÉ,1,É\nÉ,4,\n", "utf-16-be"),
        ("name\n\x07,5,\x07\x07\x07\n", "utf-16-le"),
        ("name\ncharset=cp1252 é\n", "utf-8"),
    ],
    ids=range(7),
)
def test_a_table_that_looks_nothing_like_prose_is_decoded(text, encoding):
    assert files._decode(text.encode(encoding)) == text


def test_a_fault_names_a_column_as_the_file_does(cast):
    found = faults(cast, "weapons", "Name,Damage,Cost\nMaul,2,lots\nClub,9,4b\n")
    assert [fault.split(":")[0] for fault in found] == ["Row 2, column “Cost”", "Row 3, column “damage”"]


def test_all_faults_are_named_at_once(cast):
    content = "name,damage,reech,price,skill\nA,9,1,lots,\n,x,1,1,\nC,1,1,1,Sailor\nD,1,1,1,,more\nc,1,1,1,\n"
    assert [fault.split(":")[0] for fault in faults(cast, "weapons", content)] == [
        "Row 1, column “reech”",
        "Row 2, column “price”",
        "Row 2, column “damage”",
        "Row 3, column “name”",
        "Row 3, column “damage”",
        "Row 4, column “skill”",
        "Row 5, column “F”",
        "Row 6, column “name”",
    ]
    assert len(faults(cast, "weapons", "name,reach\nA,1\nB,1\n")) == 1


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (datetime.datetime(2026, 3, 4), "made C2 a date"),
        (datetime.time(3, 4), "made C2 a date or a time"),
        ("#N/A", "the error #N/A"),
        ("half _xD83D_", "cannot be stored (U+D83D)"),
        ("_x0000_", "cannot be stored (U+0000)"),
    ],
)
def test_a_cell_that_cannot_be_used_is_refused_only_if_it_is_read(cast, cell, cause):
    [fault] = faults(cast, "weapons", workbook(["name", "damage", "description"], ["Pike", 4, cell]))
    assert fault.startswith("Row 2, column “C”")
    assert cause in fault
    assert load(cast, "weapons", workbook([cell], ["name", "damage", "mine", cell], ["Pike", 4, cell]))


def test_a_nul_is_stored_from_no_column(cast):
    assert "cannot be stored" in faults(cast, "herbs", sample("nul-effect.xlsx"))[0]
    for name, kind in KINDS.items():
        named = faults(cast, name, workbook(kind.columns, ["A_x0000_B" for _ in kind.columns]))
        assert sum("cannot be stored" in fault for fault in named) == len(kind.columns)


@pytest.mark.parametrize("name", KINDS)
def test_an_empty_cell_changes_nothing(cast, name):
    kind = KINDS[name]
    with acting(cast.gm.member):
        cast.all(Block).update(revealed=False, price=3, care=True)
        cast.all(CreatureKind).update(speed=9, weight_class=4, known=True, invented=False)
    header, *rows = exporting.table(cast.campaign, kind)

    def emptied(columns):
        blanked = [
            ["" if column in columns else cell for column, cell in zip(header, row, strict=True)] for row in rows
        ]
        return files.to_csv([header, *blanked])

    values = set(kind.columns) - set(kind.keys)
    assert load(cast, name, emptied(values), keep_text=True) == []
    figures = {column for column in values if kind.field(column) and not kind.field(column).max_length}
    assert load(cast, name, emptied(figures)) == []


def test_the_site_clears_a_text_only_when_asked_to(cast):
    load(cast, "herbs", "name,description,hidden effects\nRue,Bitter,curse\n")
    content = "name,description,hidden effects,effects\nRue,,,sleep\n"
    cast.gm.do("confirm_import", "herbs", **preview(cast, "herbs", content))
    assert (cast.named(Herb, "Rue").description, cast.named(Herb, "Rue").effects.count()) == ("Bitter", 2)
    cast.gm.do("confirm_import", "herbs", **preview(cast, "herbs", content, empty="clear"))
    assert (cast.named(Herb, "Rue").description, cast.named(Herb, "Rue").effects.count()) == ("", 1)


def test_a_new_block_has_what_its_kind_has_unless_the_file_says_otherwise(cast):
    rows = "P,Q,Zz1,Apothecary,\nP,Q,Zz2,Hospice,\nP,Q,Zz3,Apothecary,no\nP,Q,Zz4,Inn,yes\n"
    load(cast, "blocks", f"city,neighborhood,name,kind,stillroom\n{rows}")
    apothecary, hospice, without, inn = cast.all(Block).filter(name__startswith="Zz").order_by("name")
    assert [apothecary.stillroom, hospice.care, without.stillroom, inn.stillroom] == [True, True, False, True]
    assert not inn.care


def test_a_creature_is_known_to_players_only_if_the_file_says_so(cast):
    load(cast, "creatures", "name,health,damage,Known to players\nOgre,5,3,yes\nImp,1,1,\n")
    assert [cast.named(CreatureKind, name).known for name in ("Ogre", "Imp")] == [True, False]


def test_play_goes_on_while_a_preview_is_open(cast):
    values = preview(cast, "weapons", "name,damage\nSword,5\n")
    cast.gm.do("rename_campaign", name="Renamed")
    load(cast, "weapons", "name,price\nSword,77\n")
    assert "1 change" in cast.gm.do("confirm_import", "weapons", **values)
    assert (cast.named(Weapon, "Sword").damage, cast.named(Weapon, "Sword").price) == (5, 77)


def test_an_import_that_would_do_other_than_it_showed_is_refused(cast):
    values = preview(cast, "weapons", "name,damage\nSword,5\n")
    load(cast, "weapons", "name,damage\nSword,1\n")
    assert "no longer what this list shows" in cast.gm.refused("confirm_import", "weapons", **values)


def test_an_edit_between_reading_and_locking_is_kept(cast):
    plan = planned(cast, "weapons", "name,damage\nSword,5\n")
    load(cast, "weapons", "name,price\nSword,77\n")
    with acting(cast.gm.member) as action:
        import_world(action, plan)
    assert (cast.named(Weapon, "Sword").damage, cast.named(Weapon, "Sword").price) == (5, 77)


def test_a_faulty_file_never_takes_the_lock(cast):
    with CaptureQueriesContext(connection) as queries:
        sent = {"file": SimpleUploadedFile("a.csv", b"name,damage\nA,9\n")}
        assert cast.gm.client.post(cast.url("import_world", "weapons"), sent).status_code == 422
    assert not [query for query in queries if query["sql"].startswith('UPDATE "campaigns_campaign"')]


@pytest.mark.parametrize(
    ("kind", "header", "row"),
    [
        ("weapons", "name,damage", "W{0},{1}"),
        ("herbs", "name,part,dose,effects", "H{0},leaf,{1},e{1}"),
        ("blocks", "city,neighborhood,name,kind,price", "C{0},N,B,Inn,{1}"),
    ],
)
def test_rows_are_read_and_written_in_batches_and_undone_together(cast, kind, header, row):
    before, events = snapshot(), []
    for value in (1, 2):
        with CaptureQueriesContext(connection) as queries:
            load(cast, kind, "\n".join([header, *(row.format(number, value) for number in range(100))]))
            exporting.table(cast.campaign, KINDS[kind])
        assert len(queries) < 40
        events.append(cast.last_event)
    for event in reversed(events):
        cast.gm.undo(event)
    assert snapshot() == before


@pytest.mark.parametrize(
    "content", ["name,mine\n" + ",x\n" * 20_001 + "Gaff,x\n", "name" + ",x" * 2000 + "\nGaff\n"], ids=["long", "wide"]
)
def test_a_file_full_of_what_is_not_read_is_refused(content):
    with pytest.raises(RuleError, match="than an import takes"):
        tables.read(content.encode(), KINDS["weapons"])


def test_blank_lines_are_not_kept_in_memory():
    content = b"name,damage\n" + b"\n" * 100_000 + b"Pike,4\n"
    tables.read(b"name\nPike\n", KINDS["weapons"])
    tracemalloc.start()
    [row] = tables.read(content, KINDS["weapons"]).rows
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert row.number == 100_002
    assert peak < 20 * len(content)
