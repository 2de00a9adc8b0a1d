"""The GM's own rulings on the rules page."""

import re
from html import unescape

from campaigns.log.action import acting
from journal.models import Ruling
from screens.queries.rule_sections import sections_in
from tests.support.crawling import text
from tests.support.writing import results

DOORWAYS = "Nobody is flanked in a *doorway*."


def rule(cast, words, was="", section="flanking", **more):
    return cast.gm.do("save_ruling", section, text=words, was=was, **more)


def rules_page(someone):
    return unescape(text(someone.read("rules")))


def test_a_ruling_stands_under_its_section_marked_as_the_tables(cast):
    assert "This table’s ruling" not in rules_page(cast.player)
    rule(cast, DOORWAYS)
    under_flanking = cast.player.read("rules").partition('id="flanking"')[2].partition("<h3")[0]
    assert re.search("This table’s ruling.*in a <em>doorway</em>", under_flanking, re.DOTALL)
    assert "ruling on “Flanking” is new" in unescape(cast.player.log())
    assert "Add a ruling" not in rules_page(cast.player)


def test_every_section_takes_a_ruling(cast):
    page = cast.gm.read("rules")
    offered = re.findall(r'action="[^"]*/rulings/([^/]+)/"', page)
    assert {"odds", "skills", "gear", *re.findall(r'<h3 id="([^"]+)"', page)} <= set(offered)
    assert len(offered) == len(set(offered))
    for section in offered:
        rule(cast, f"Ruled on {section}.", section=section)
    shown = rules_page(cast.player)
    assert all(f"Ruled on {section}." in shown for section in offered)
    assert "Other rulings" not in shown


def test_a_heading_inside_a_list_starts_no_section():
    drawn = '<p>First</p>\n<ul><li><h3 id="entry">Entry</h3></li></ul>\n  <h3 id="next">The <i>next</i></h3><p>Last</p>'
    sections = sections_in(drawn, "chapter", "Chapter")
    assert [(section.anchor, section.heading) for section in sections] == [("chapter", "Chapter"), ("next", "The next")]
    assert "".join(section.html for section in sections) == drawn


def test_it_is_edited_removed_and_brought_back(cast):
    rule(cast, DOORWAYS)
    rule(cast, "Nor on a stair.", was=DOORWAYS)
    rule(cast, "Nor on a stair.", was="Nor on a stair.", remove="")
    assert "This table’s ruling" not in rules_page(cast.player)
    assert "stair" not in results(cast.player, "stair")
    cast.gm.undo(cast.last_event)
    assert "Nor on a stair." in rules_page(cast.player)


def test_two_screens_lose_no_words(cast):
    rule(cast, "Doors block.")
    rule(cast, "Stairs do too.")
    both = cast.all(Ruling).get().text
    assert "Doors block." in both
    assert "Stairs do too." in both
    rule(cast, f"{both}\n\nSo do carts.", was=both)
    rule(cast, both, was=both, remove="")
    assert cast.all(Ruling).get().text.strip() == "So do carts."


def test_search_finds_it_by_its_words_and_its_heading(cast):
    assert "doorway" not in results(cast.player, "doorway")
    rule(cast, DOORWAYS)
    for query in ("doorways", "flanking ruling"):
        found = results(cast.player, query)
        assert f'href="{cast.url("rules")}#ruling-on-flanking"' in found
        assert "Flanking This table’s ruling · Fights Nobody is flanked in a" in text(found)


def test_players_get_none_of_its_secrets(cast):
    vesk = cast.add("Vesk", is_npc=True, hidden=True)
    rule(cast, "%%Ghosts ignore this.%%")
    assert "This table’s ruling" not in rules_page(cast.player)
    assert "ruling" not in cast.player.log()
    assert "#ruling-on" not in results(cast.player, "flanking")
    rule(cast, "Ask [[Vesk]]. %%Ghosts ignore this, and [[Jane]] is one.%%", was="%%Ghosts ignore this.%%")
    assert "Ask (unknown)" in rules_page(cast.player)
    for sent in (rules_page(cast.player), results(cast.player, "flanking"), cast.player.log()):
        assert not re.search("Ghosts|Vesk", sent)
    assert "#ruling-on" not in results(cast.player, "ghosts") + results(cast.player, "vesk")
    assert "#ruling-on" in results(cast.gm, "ghosts")
    assert "Ruling: Flanking" in cast.gm.read("about", "character", vesk)
    assert "Ruling: Flanking" not in cast.player.read("about", "character", cast.jane)


def test_what_cannot_be_saved_changes_nothing(cast):
    assert "no ruling here" in cast.gm.refused("save_ruling", "flanking", text=" ", was="")
    assert "holds 4,000 characters" in cast.gm.refused("save_ruling", "flanking", text="a" * 4001, was="")
    assert cast.gm.post("save_ruling", "no-such-section", text="Words", was="").status_code == 404
    assert cast.player.post("save_ruling", "flanking", text="Words", was="").status_code == 403
    assert not cast.all(Ruling).exists()


def test_a_ruling_outlives_its_section(cast):
    with acting(cast.gm.member):
        Ruling.objects.create(campaign=cast.campaign, section="jousting", heading="Jousting", text="Lances break.")
    assert re.search("Other rulings .* Jousting .* Lances break.", rules_page(cast.player))
    rule(cast, "", was="Lances break.", section="jousting")
    assert "Other rulings" not in rules_page(cast.player)
