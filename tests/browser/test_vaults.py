"""An Obsidian vault, in and out through the pages."""

from tests.browser.test_look import problems_in_both_themes
from tests.support.zips import unzipped, zipped
from tests.transfer.test_vault_import import VAULT


def test_a_vault_is_imported_browsed_exported_and_undone(live, screen, tmp_path):
    gm = screen(live.gm, live.url("journal"))
    (tmp_path / "vault.zip").write_bytes(zipped(VAULT))
    with gm.budget(3):
        gm.tap("Import or export a vault")
        gm.page.set_input_files("[name=file]", tmp_path / "vault.zip")
        gm.tap("Show what it would do")
        gm.sees("Links that lead nowhere")
        assert problems_in_both_themes(gm) == []  # No crawl comes to a summary.
        gm.press(gm.page.get_by_role("button", name="Import", exact=True))
    gm.sees("A vault is imported: 2 new pages")
    gm.tap("People", "#folders")
    gm.tap("Varro", "#pages")
    gm.sees("The Grey Man", "header:has(h1)")
    gm.page.wait_for_function("document.querySelector('article img').naturalWidth > 0")
    gm.tap("#villain")
    gm.sees("Varro", "#pages")

    gm.go(live.url("vault"))
    with gm.page.expect_download() as download:
        gm.find("Export as a vault").click()
    assert "People/Varro.md" in unzipped(download.value.path().read_bytes())
    gm.go(live.url("journal"))
    gm.tap("Undo", "#ledger")
    gm.sees("The first page is blank")
