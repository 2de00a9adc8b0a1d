"""Importing an Obsidian vault, and importing it again."""

import codecs
import unicodedata
import zipfile
from dataclasses import replace

import pytest
from django.core.management import CommandError

from campaigns.log.action import acting
from campaigns.models import Picture
from campaigns.viewer import Viewer
from journal.models import LONGEST_PAGE, Page
from rulebook.errors import RuleError
from tests.support.cast import Cast, snapshot
from tests.support.crawling import visit
from tests.support.pictures import png
from tests.support.vaults import Folder, page_at, paths, uploaded
from tests.support.writing import all_that_is_sent, opened, retype, targets, typed, words, write
from tests.support.zips import zipped
from transfer.actions import vaults
from transfer.vaults import files, reading, waiting

VARRO = """---
aliases: [The Grey Man]
tags: [villain]
---
He hides in [[Old Mill#Cellar|the cellar]], and fears [[Jane]]. %%zzsecret%% #npc

> [!secret]- The truth
> zzsecret

![[Varro.png|300]]"""
VAULT = {
    "People/Varro.md": VARRO,
    "Places/Old Mill.md": "## Cellar\n\n[Its tenant](../People/Varro.md), or [[The Grey Man]]. [[Nobody]]",
    "Pictures/Varro.png": png(),
}


@pytest.fixture
def vault(cast, tmp_path):
    return Folder(cast, tmp_path / "vault").holding(VAULT)


def share(cast, page):
    cast.gm.do("save_page", page, **{**opened(cast.gm, page), "audience": "all"})


def test_notes_become_private_pages_with_all_that_they_hold(cast, vault):
    printed = vault.imported()
    varro, mill = page_at(cast, "People/Varro"), page_at(cast, "Places/Old Mill")
    assert "2 new pages, 0 updated, 0 unchanged, 1 picture." in printed
    assert "[[Nobody]]: In Places/Old Mill.md." in printed
    assert (varro.aliases, varro.tags) == ("The Grey Man", "#villain #npc ")
    assert typed(cast.gm, varro).partition("![[")[0] == VARRO.partition("![[")[0]
    assert f"![[picture:{cast.all(Picture).get().pk}!Varro.png||300]]" in varro.text
    assert f"{cast.url('page', mill)}#section-cellar" in targets(cast.gm, varro)
    assert targets(cast.gm, mill).count(cast.url("page", varro)) == 2
    assert cast.player.get("page", varro).status_code == 404
    assert "vault" not in cast.player.log()


def test_a_shared_note_keeps_its_secrets(cast, vault):
    vault.imported()
    varro = page_at(cast, "People/Varro")
    share(cast, varro)
    sent = all_that_is_sent(cast.player, varro) + cast.player.read("journal")
    assert "He hides in the cellar" in words(cast.player, varro)
    assert not [word for word in ("zzsecret", "Grey Man", "villain", "Old Mill", "People/") if word in sent]


def test_it_is_one_undo_and_can_be_redone(cast, vault):
    before = snapshot()
    vault.imported()
    after = snapshot()
    cast.gm.undo()
    assert snapshot() == before
    cast.gm.undo()
    assert snapshot() == after != before


def test_a_dry_run_changes_nothing(cast, vault):
    before = snapshot(), cast.version
    assert "2 new pages" in vault.imported("--dry-run")
    assert (snapshot(), cast.version) == before


def test_namesakes_are_told_apart_as_obsidian_does(cast, vault):
    links = "[[Inn]] [[South/Inn]] [[a/north/inn.MD]] [up](../South/Inn.md)"
    vault.holding(
        {"A/North/Inn.md": "n", "A/South/Inn.md": "s", "A/North/Road.md": links, "A/South/Road.md": "[[Inn]]"}
    )
    vault.imported()
    north, south = (cast.url("page", page_at(cast, f"A/{side}/Inn")) for side in ("North", "South"))
    assert targets(cast.gm, page_at(cast, "A/North/Road")) == [north, south, north, south]
    assert targets(cast.gm, page_at(cast, "A/South/Road")) == [south]


def test_a_note_cannot_pass_off_words_as_a_stored_link(cast, vault):
    secret = write(cast.gm, "", title="Plot", audience="private")
    vault.holding({"A.md": f"[[page:{secret.pk}=Here]]"}).imported()
    assert cast.url("page", secret) not in targets(cast.gm, page_at(cast, "A"))


def test_importing_the_same_again_changes_nothing(cast, vault):
    vault.imported()
    retype(cast.gm, page_at(cast, "People/Varro"), "hides", "lurks")
    before = snapshot(), cast.version
    assert "0 new pages, 0 updated, 2 unchanged, 0 pictures" in vault.imported()
    assert (snapshot(), cast.version) == before


def test_importing_again_updates_in_place_and_says_who_will_read_it(cast, vault):
    vault.imported()
    varro = page_at(cast, "People/Varro")
    share(cast, varro)
    vault.write("People/Varro.md", VARRO.replace("fears", "loves"))
    printed = vault.imported()
    assert "People/Varro.md: “Varro” is for everyone." in printed
    assert "0 new pages, 1 updated, 1 unchanged, 0 pictures" in printed
    assert "Edited both" not in printed
    assert "and loves Jane" in words(cast.player, varro)


def test_a_changed_picture_updates_its_note(cast, vault):
    vault.imported()
    vault.write("Pictures/Varro.png", png("blue"))
    assert "1 updated, 1 unchanged, 1 picture" in vault.imported()
    assert f"picture:{cast.all(Picture).last().pk}!" in page_at(cast, "People/Varro").text


def test_what_was_written_on_the_site_meanwhile_is_merged(cast, vault):
    vault.imported()
    varro = page_at(cast, "People/Varro")
    share(cast, varro)
    retype(cast.player, varro, "hides", "lurks")
    vault.write("People/Varro.md", VARRO.replace("fears", "loves"))
    assert "merged, word by word" in vault.imported()
    assert "He lurks in the cellar, and loves Jane" in words(cast.player, varro)
    assert "zzsecret" not in all_that_is_sent(cast.player, varro)


def test_words_that_were_hidden_on_the_site_stay_hidden_when_the_note_rewords_them(cast, vault):
    vault.holding({"Duke.md": "The duke rules the port. He poisoned his brother."}).imported()
    duke = page_at(cast, "Duke")
    retype(cast.gm, duke, "He poisoned his brother.", "%%He poisoned his brother.%%")
    share(cast, duke)
    vault.holding({"Duke.md": "The duke rules the port. He poisoned his elder brother."}).imported()
    assert "elder brother" in words(cast.gm, duke)
    assert words(cast.player, duke) == "The duke rules the port."


def test_a_page_that_was_written_here_is_not_taken_for_a_note_of_its_title(cast, vault):
    written = write(cast.player, "Ours", title="Session 1")
    vault.holding({"Session 1.md": "The plot"}).imported()
    assert (words(cast.player, written), paths(cast)) == ("Ours", ["Session 1", "Session 1"])


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("Dead/Varro.md", VARRO),
        ("People/Varro the Grey.md", VARRO),
        ("Dead/Varro.md", VARRO.replace("fears", "feared")),
    ],
    ids=["moved", "renamed", "moved and edited"],
)
def test_a_note_that_has_moved_is_still_its_page(cast, vault, path, text):
    vault.imported()
    varro = page_at(cast, "People/Varro")
    (vault.path / "People/Varro.md").unlink()
    vault.write(path, text)
    assert "It was People/Varro.md." in vault.imported()
    assert (page_at(cast, path.removesuffix(".md")), cast.all(Page).count()) == (varro, 2)


def test_links_lead_again_to_a_deleted_page_that_an_import_brings_back(cast, vault):
    vault.imported()
    cast.gm.do("delete_page", page_at(cast, "People/Varro"))
    vault.imported()
    assert (
        targets(cast.gm, page_at(cast, "Places/Old Mill")).count(cast.url("page", page_at(cast, "People/Varro"))) == 2
    )
    vault.write("Places/Old Mill.md", "Burnt down")
    assert "Edited both" not in vault.imported()


def test_a_page_outlives_its_note_and_keeps_a_title_given_on_the_site(cast, vault):
    vault.imported()
    varro = page_at(cast, "People/Varro")
    cast.gm.do("save_page", varro, **{**opened(cast.gm, varro), "title": "Grey", "folder": "Foes"})
    printed = vault.holding({"People/Varro.md": "Gone to sea"}).imported()
    assert "not in this vault, left as they are (1):\n  Places/Old Mill.md" in printed
    assert (paths(cast), words(cast.gm, varro)) == (["Foes/Grey", "Places/Old Mill"], "Gone to sea")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
    ],
    ids=["BOM", "CRLF", "CR", "UTF-16", "Windows-1252"],
)
def test_a_note_reads_the_same_however_it_was_saved(cast, vault, saved):
    text = "---\naliases: Rosé\n---\nCafé “Ünd”"
    vault.holding({"A.MD": saved(text)}).imported()
    page = page_at(cast, "A")
    assert (page.text, page.public_text, page.aliases) == (text, "Café “Ünd”", "Rosé")


def test_what_cannot_be_a_page_is_skipped_with_its_reason(cast, vault, tmp_path):
    reasons = {
        "Board.canvas": ("{}", "canvas"),
        "Rules.pdf": ("%PDF", "PDF"),
        "Map.excalidraw.md": ("x", "Excalidraw"),
        "Sketch.md": ("---\nexcalidraw-plugin: parsed\n---\nx", "Excalidraw"),
        "Long.md": ("x" * (LONGEST_PAGE + 1), "over 200,000 characters"),
        "Binary.md": (b"\0\0\0\xd8\0", "not text"),
        "Stray.md": (b"Some words\0\nand then more.", "not text"),
        "bad.png": ("no picture", "not a JPEG"),
        "unused.png": (png(), "No note shows"),
    }
    kept = {
        "Empty.md": "",
        "Broken.md": "---\na: b: [\ntags: x\n---\n![[bad.png]]",
        f"{'t' * 200}.md": "x" * LONGEST_PAGE,
    }
    hidden = {".obsidian/app.json": "{}", ".trash/Old.md": "x", "__MACOSX/._A.md": "x"}
    vault.holding({name: content for name, (content, _) in reasons.items()} | kept | hidden)
    (tmp_path / "outside.md").write_text("Not of the vault")
    (vault.path / "Link.md").symlink_to(tmp_path / "outside.md")
    (vault.path / "Loop").symlink_to(vault.path)
    printed = vault.imported()
    lines = dict(line.strip().partition(": ")[::2] for line in printed.splitlines())
    assert [name for name, (_, reason) in reasons.items() if reason not in lines[name]] == []
    assert "is a link" in lines["Link.md"]
    assert "Skipped (11)" in printed
    assert paths(cast) == ["Broken", "Empty", "t" * 119 + "…"]
    assert page_at(cast, "Broken").tags == "#x "


def test_a_zip_gives_the_pages_that_its_folder_does(cast, vault, tmp_path):
    notes = {unicodedata.normalize("NFD", "Gens/Rosé.md"): "[[Émile]]", "Gens/Émile.md": "x", ".obsidian/app.json": ""}
    vault.holding(notes).imported()
    assert paths(cast) == ["Gens/Rosé", "Gens/Émile"]
    as_zip = Folder(cast, tmp_path / "vault.zip")
    as_zip.path.write_bytes(zipped({f"My vault/{name}".replace("/", "\\"): text for name, text in notes.items()}))
    assert "0 new pages, 0 updated, 2 unchanged" in as_zip.imported()


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("MOST_NOTES", "may hold 0 notes"), ("MOST_BYTES_OF_NOTES", "in all"), ("MOST_PICTURES", "show 0")],
)
def test_a_vault_past_a_limit_is_refused(cast, vault, monkeypatch, limit, cause):
    monkeypatch.setattr(reading, limit, 0)
    with pytest.raises(CommandError, match=f"{cause}.* Nothing was imported"):
        vault.imported()
    assert not paths(cast)


def test_a_wrong_path_is_refused(cast, vault):
    with pytest.raises(CommandError, match="not a zip"):
        Folder(cast, vault.path / "People/Varro.md").imported()
    with pytest.raises(CommandError, match="No such file"):
        Folder(cast, vault.path / "Nowhere").imported()
    with pytest.raises(CommandError, match="no note"):
        Folder(cast, vault.path / "Pictures").imported()


@pytest.mark.parametrize("meanwhile", ["another import", "an edit"])
def test_a_plan_that_was_overtaken_is_refused(cast, vault, meanwhile):
    if meanwhile == "an edit":
        vault.imported()
        vault.write("People/Varro.md", "Gone to sea")
    cast.campaign.refresh_from_db()
    with files.at(vault.path) as found:
        plan = vaults.prepare(Viewer(cast.campaign, cast.gm.member), reading.read(found))
    if meanwhile == "an edit":
        retype(cast.gm, page_at(cast, "People/Varro"), "hides", "lurks")
    else:
        vault.imported()
    with pytest.raises(RuleError, match="has changed"), acting(cast.gm.member) as action:
        vaults.import_vault(action, plan)


def summary_form(cast, notes):
    summary = visit(cast.gm, uploaded(cast.gm, notes).url)
    return summary.html, summary.form("import_vault")


def test_the_site_shows_a_summary_and_then_imports_without_a_second_upload(cast, django_capture_on_commit_callbacks):
    html, form = summary_form(cast, VAULT | {"<b>.pdf": ""})
    assert ("[[Nobody]]" in html, "&lt;b&gt;.pdf" in html, paths(cast)) == (True, True, [])
    write(cast.player, "Play goes on", title="Ours")
    for _ in range(2):  # The first reply is lost.
        with django_capture_on_commit_callbacks(execute=True):
            assert cast.gm.send(form.url, {**form.values, "key": "once"}).status_code == 200
    assert paths(cast) == ["Ours", "People/Varro", "Places/Old Mill"]
    assert "no longer waiting" in cast.gm.send(form.url, {**form.values, "key": "again"}).text


def test_a_summary_that_no_longer_holds_is_not_confirmed(cast, vault):
    vault.imported()
    _, form = summary_form(cast, VAULT | {"People/Varro.md": "The plot"})
    share(cast, page_at(cast, "People/Varro"))
    assert "has changed since this summary" in cast.gm.send(form.url, form.values).text
    assert "The plot" not in page_at(cast, "People/Varro").text


def test_a_waiting_vault_is_its_senders_alone_and_not_kept_for_long(cast, monkeypatch):
    address = uploaded(cast.gm, VAULT).url
    elsewhere = Cast()
    assert "no longer waiting" in elsewhere.gm.read("vault_summary", address.split("/")[-2])
    assert (cast.player.client.get(address).status_code, uploaded(cast.player, VAULT).status_code) == (403, 403)
    monkeypatch.setattr(waiting, "FILES", replace(waiting.FILES, kept_seconds=-1))
    assert "no longer waiting" in cast.gm.client.get(address).text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"# A note", "not a zip"),
        (zipped(VAULT)[:-30], "cut off"),
        (zipped({"a.txt": ""}, zipfile.ZIP_STORED), "no note"),
    ],
    ids=["a note", "cut off", "no notes"],
)
def test_a_bad_upload_is_refused_with_its_cause(cast, content, cause):
    response = uploaded(cast.gm, content)
    assert (response.status_code, cause in response.text) == (422, True)
