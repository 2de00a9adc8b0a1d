"""A link leads where its writer meant, and Obsidian's markup is laid out."""

import pytest

from campaigns.action import acting
from characters.models import CreatureKind
from tests.writing import all_that_is_sent, article, results, retype, sample, targets, typed, words, write


def about(table, character):
    return table.url("about", "character", character)


def test_labels_headings_and_folders(table):
    table.add("Count Varro", is_npc=True, hidden=True)
    mill = table.url("page", write(table.gm, "## Cellar", title="Old Mill"))
    page = write(table.gm, sample("alias-links"))
    assert words(table.player, page) == "You meet a kind stranger at the mill. See Old Mill and Old Mill."
    assert targets(table.player, page) == [mill, f"{mill}#section-cellar", mill]
    assert 'id="section-cellar"' in table.player.client.get(mill).text
    retype(table.player, page, "You meet", "We met")
    assert "Varro" not in all_that_is_sent(table.player, page)
    assert typed(table.gm, page).startswith("We met [[Count Varro|a kind stranger]] at [[Old Mill|the mill]].")


def test_a_link_does_not_give_away_a_secret_heading(table):
    write(table.gm, ":::secret\n## Dungeon\n:::", title="Old Mill")
    assert "dungeon" not in all_that_is_sent(table.player, write(table.gm, "[[Old Mill#Dungeon]]")).lower()


def test_of_namesakes_a_link_means_the_one_picked_or_else_the_one_that_readers_know(table):
    private = write(table.gm, "", title="Jane", audience="private")
    picks = {thing["kind"]: thing["link"] for thing in table.gm.get("suggest", q="jan").json()["things"]}
    page = write(table.gm, f"[[Jane]] [[{picks['character']}]] [[{picks['page']}]] teh")
    retype(table.gm, page, "teh", "the")
    assert targets(table.gm, page) == [about(table, table.jane), about(table, table.jane), table.url("page", private)]
    assert words(table.player, page) == "Jane Jane (unknown) the"


def test_each_of_two_pages_with_one_title_can_be_picked(table):
    twins = {table.url("page", write(table.gm, "", title="Zed")) for _ in range(2)}
    picks = table.gm.get("suggest", q="zed").json()["things"]
    assert set(targets(table.player, write(table.gm, " ".join(f"[[{pick['link']}]]" for pick in picks)))) == twins


@pytest.mark.parametrize("is_written_first", [False, True])
def test_accents_tell_targets_apart(table, is_written_first):
    page = write(table.gm, sample("accents")) if is_written_first else None
    names = ["Rose", "Rosé", "カラス", "ガラス", "Старый мост", "Élève", "D'Arcy"]
    people = [table.add(name, is_npc=True) for name in names]
    page = page or write(table.gm, sample("accents"))
    assert targets(table.player, page) == [about(table, person) for person in people]
    for person in people:
        assert "Mentioned in" in table.player.read("about", "character", person)


def test_a_mention_of_rose_is_none_of_her_accented_namesake(table):
    write(table.gm, "[[Rose]]")
    people = [table.add(name, is_npc=True) for name in ("Rosé", "Rose")]
    assert ["Mentioned in" in table.gm.read("about", "character", person) for person in people] == [False, True]


def test_names_with_marks_in_them_can_be_linked(table):
    names = ["Inn [ruined]", "Room #3", "This/That", "A|B", "*Star*", "100%% sure"]
    urls = [table.url("page", write(table.gm, "", title=name)) for name in names]
    picks = [table.gm.get("suggest", q=name).json()["things"][0]["link"] for name in names]
    assert picks[:3] == names[:3]
    page = write(table.gm, " ".join(f"[[{pick}]]" for pick in picks) + " teh")
    retype(table.player, page, "teh", "the")
    assert (targets(table.player, page), words(table.player, page)) == (urls, " ".join([*names, "the"]))


def test_a_kind_of_creature_can_be_made_known_without_its_figures(table):
    page, griffon = write(table.gm, "[[Griffon]]"), table.named(CreatureKind, "Griffon")
    assert words(table.player, page) == "(unknown)"
    with acting(table.gm.member):
        table.all(CreatureKind).filter(pk=griffon.pk).update(known=True, description="zzz")
    assert targets(table.player, page) == [table.url("about", "creature", griffon)]
    assert "zzz" not in table.player.read("about", "creature", griffon) + results(table.player, "griffon")


def test_an_inline_field_is_no_secret(table):
    page = write(table.gm, sample("inline-field"))
    retype(table.player, page, "dusk", "dawn")
    assert words(table.player, page) == "The Ashen Hand Kind:: Secret society They meet at dawn."


def test_a_note_from_obsidian_is_laid_out(table):
    page = write(table.gm, sample("obsidian-note"))
    assert '<details class="front-matter"><summary>Properties</summary><pre>kind: inn' in article(table.gm, page)
    html = article(table.player, page)
    assert '<p class="callout-title">Read aloud</p>' in html
    for part in ('type="checkbox"', '<th class="align-center">Room', '<td class="align-right">two<br>'):
        assert part in html
    assert not any(raw in html for raw in ("---", "[!note]", "[ ]", "&lt;br", "style="))


@pytest.mark.parametrize("line", ["- an item, **bold**\n", "- item number one\n\n", "| Sword | 12b | 3 damage |\n"])
def test_a_full_page_of_ordinary_markup_is_laid_out(table, line):
    head = "| a | b | c |\n|-|-|-|\n" if "|" in line else ""
    html = article(table.player, write(table.gm, head + line * (19_900 // len(line))))
    assert "as-typed" not in html


def test_a_page_of_nothing_but_marks_is_shown_as_typed_with_its_secrets_kept(table):
    table.add("Vesk", is_npc=True, hidden=True)
    html = article(table.player, write(table.gm, "<b> [[Vesk]] %%zzz%% " + "*a" * 9000))
    assert '<p class="as-typed">&lt;b&gt; (unknown) *a*a' in html
