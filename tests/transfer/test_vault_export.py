"""Exporting a campaign as an Obsidian vault, and importing that."""

import re

import pytest
from django.core.management import CommandError

from campaigns.log.action import acting
from campaigns.models import Picture
from campaigns.text import passages
from characters.models import Character, Tie
from cities.models import Block, Home, Hook
from journal.models import Page
from tests.support.cast import Cast, snapshot
from tests.support.pictures import png
from tests.support.vaults import Folder, page_at, paths
from tests.support.writing import opened, retype, targets, words, write
from tests.support.zips import unzipped
from tests.transfer.test_vault_import import VAULT
from transfer.vaults import manifest
from transfer.vaults.paths import PathIndex


@pytest.fixture
def out(cast, tmp_path):
    return Folder(cast, tmp_path / "out")


def pages_of(cast):
    """With a page's path, or a picture's digest, in the place of each id."""
    names = {f"page:{page.pk}": f"{page.folder}/{page.title}" for page in cast.all(Page)}
    names |= {f"picture:{picture.pk}": picture.digest for picture in cast.all(Picture)}
    return sorted(
        (page.folder, page.title, page.aliases, re.sub(r"[a-z]+:\d+", lambda key: names.get(key[0], ""), page.text))
        for page in cast.all(Page)
    )


def test_import_export_and_import_gives_the_same_pages(cast, out, tmp_path):
    awkward = {"What? 100%.md": "[[Old Mill]] [[Sea/Old Mill]] ![[Varro.png]]", "Sea/Old Mill.md": "[[#Top]]"}
    Folder(cast, tmp_path / "in").holding(VAULT | awkward | {"Sea/Varro.png": png("blue")}).imported()
    out.exported()
    elsewhere = Cast()
    out.imported(into=elsewhere)
    assert len(pages_of(cast)) == 4
    assert pages_of(elsewhere) == pages_of(cast)


def test_an_export_changes_nothing_in_its_own_campaign(demo, tmp_path):
    out = Folder(demo, tmp_path / "out.zip")
    out.exported()
    demo.gm.do("save_page", page := demo.all(Page).first(), **{**opened(demo.gm, page), "title": "Renamed"})
    before = snapshot()
    assert "0 new pages, 0 updated" in out.imported()
    assert snapshot() == before


def test_every_link_of_the_demo_leads_to_a_file(demo):
    exported = unzipped(b"".join(demo.gm.get("export_vault").streaming_content))
    index = PathIndex(exported)
    notes = {path: content.decode() for path, content in exported.items() if path.endswith(".md")}
    links = [(name, path) for path, text in notes.items() for name in re.findall(r"\[\[([^]|#\\]+)", text)]
    assert len(links) > 100
    assert [(name, path) for name, path in links if not index.find(name, path)] == []
    assert "Prep/The spring tide.md" in notes
    assert r"[[Reef crab\|reef crabs]]" in notes["Prep/Encounters.md"]  # A bare pipe would end the cell.
    assert demo.player.get("export_vault").status_code == 403


def test_a_thing_has_its_facts_and_its_secrets_are_secret_passages(cast, out):
    yard = cast.named(Block, "Keel Yard")
    with acting(cast.gm.member):
        cast.all(Block).update(gm_notes="zzsecret\n\n# zzsecret\n\nzzsecret", revealed=True)
        cast.all(Character).update(looks="Tall", want="zzsecret", description="Kind. %%zzsecret%%")
        Home.objects.create(campaign=cast.campaign, character=cast.jane, block=yard)
        Hook.objects.create(campaign=cast.campaign, block=yard, text="zzsecret\n\nzzsecret")
        Hook.objects.create(campaign=cast.campaign, block=yard, text="A ship is holed", revealed=True)
        for verb, secret in (("owes", False), ("zzsecret", True)):
            Tie.objects.create(
                campaign=cast.campaign, character=cast.jane, other=cast.mercedes, words=verb, secret=secret
            )
    out.exported()
    jane, block = out.read("World/People/Jane.md"), out.read("World/Blocks/Keel Yard.md")
    public, _ = passages.split(jane)
    assert all(fact in public for fact in ("**Home:** [[Keel Yard]]", "[[Jane]] owes [[Mercedes]]", "Tall", "Kind."))
    assert (jane.count("zzsecret"), "zzsecret" in public, "**Dexterity:** 5" in jane) == (3, False, True)
    public, _ = passages.split(block)
    assert all(fact in public for fact in ("**Who lives here:** [[Jane]]", "A ship is holed", "## Wares"))
    assert (block.count("zzsecret"), "zzsecret" in public) == (5, False)


def test_any_title_gets_a_file_of_its_own_that_links_can_name(cast, out):
    titles = ["../up", "CON", "a:b", "a?b", "A B", ".hidden", "???", "道" * 120]
    pages = [write(cast.gm, "x", title=title, folder="NUL/a|b") for title in titles]
    write(cast.gm, " ".join(f"[[page {page.pk}/{page.title}]]" for page in pages), title="Index")
    out.exported()
    names = ["up", "_CON", "a b", "a b 2", "A B 3", "hidden", "Untitled", "道" * 50]
    assert sorted(path.stem for path in (out.path / "_NUL/a b").iterdir()) == sorted(names)
    assert re.findall(r"\[\[(.*?)\]\]", out.read("Index.md")) == names
    elsewhere = Cast()
    out.imported(into=elsewhere)
    assert paths(elsewhere) == paths(cast)


def test_a_note_that_is_edited_in_the_vault_updates_its_page(cast, out):
    page = write(cast.gm, "Ask [[Jane]].", title="Who?")
    out.exported()
    out.write("Who.md", "Ask [[Jane]] twice.")
    out.write("World/People/Jane.md", out.read("World/People/Jane.md") + "More")
    printed = out.imported()
    assert "“Jane” is edited on the site" in printed
    assert (paths(cast), words(cast.player, page)) == (["Who?"], "Ask Jane twice.")
    assert str(cast.jane.pk) in targets(cast.gm, page)[0]


def test_a_page_edited_on_both_sides_since_the_export_keeps_both_wordings(cast, out):
    page = write(cast.gm, "One", title="A")
    out.exported()
    out.write("A.md", "Two")
    retype(cast.player, page, "One", "Three")
    assert "is kept, as the private page" in out.imported()
    copy = page_at(cast, "A (before the import)")
    assert (words(cast.gm, page), copy.text, copy.audience) == ("Two", "Three", "private")


def test_without_its_manifest_an_export_still_makes_no_duplicates(cast, out):
    write(cast.gm, "Ask [[Jane]].", title="A", folder="B")
    out.exported()
    (out.path / manifest.FILE_NAME).write_text('{"files": [')
    assert "0 new pages, 0 updated, 1 unchanged" in out.imported()


def test_exporting_again_renews_only_its_own_unedited_files(cast, out):
    kept, changed, deleted = (write(cast.gm, "One", title=title) for title in ("Kept", "Changed", "Deleted"))
    out.holding({"Mine.md": "Mine"}).exported()
    out.write("Kept.md", "Edited in Obsidian")
    for page in (kept, changed):
        retype(cast.gm, page, "One", "Two")
    cast.gm.do("delete_page", deleted)
    assert "Kept.md was edited there" in out.exported()
    found = {path.name: path.read_text() for path in out.path.glob("*.md")}
    assert found == {"Mine.md": "Mine", "Kept.md": "Edited in Obsidian", "Changed.md": "Two\n"}


@pytest.mark.parametrize("in_the_way", ["A.md", "World", manifest.FILE_NAME])
def test_an_unrelated_file_is_never_overwritten(cast, out, in_the_way):
    write(cast.gm, "x", title="A")
    with pytest.raises(CommandError, match=r"in the way.*Nothing was written"):
        out.holding({in_the_way: "Mine"}).exported()
    assert [path.read_text() for path in out.path.iterdir()] == ["Mine"]


def test_nothing_is_written_through_a_link(cast, out, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    out.path.mkdir()
    (out.path / "World").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(CommandError, match="in the way"):
        out.exported()
    assert not list((tmp_path / "elsewhere").iterdir())


def test_a_zip_replaces_only_an_earlier_export(cast, tmp_path):
    out = Folder(cast, tmp_path / "out.ZIP")
    out.exported()
    write(cast.gm, "x", title="A")
    out.exported()
    assert "A.md" in unzipped(out.path.read_bytes())
    out.path.write_text("Mine")
    with pytest.raises(CommandError, match="in the way"):
        out.exported()
    assert out.path.read_text() == "Mine"
