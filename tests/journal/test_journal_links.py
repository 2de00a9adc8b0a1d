"""A link leads where its writer meant, and Obsidian's markup is laid out."""

import pytest

from campaigns.log.action import acting
from characters.models import CreatureKind
from cities.models import Block
from tests.support.writing import all_that_is_sent, article, results, retype, sample, targets, typed, words, write


def about(cast, character):
    return cast.url("about", "character", character)


def test_labels_headings_and_folders(cast):
    cast.add("Count Varro", is_npc=True, hidden=True)
    mill = cast.url("page", write(cast.gm, "## Cellar", title="Old Mill"))
    page = write(cast.gm, sample("alias-links"))
    assert words(cast.player, page) == "You meet a kind stranger at the mill. See Old Mill and Old Mill."
    assert targets(cast.player, page) == [mill, f"{mill}#section-cellar", mill]
    assert 'id="section-cellar"' in cast.player.client.get(mill).text
    retype(cast.player, page, "You meet", "We met")
    assert "Varro" not in all_that_is_sent(cast.player, page)
    assert typed(cast.gm, page).startswith("We met [[Count Varro|a kind stranger]] at [[Old Mill|the mill]].")


def test_a_link_does_not_give_away_a_secret_heading(cast):
    write(cast.gm, ":::secret\n## Dungeon\n:::", title="Old Mill")
    assert "dungeon" not in all_that_is_sent(cast.player, write(cast.gm, "[[Old Mill#Dungeon]]")).lower()


def test_of_namesakes_a_link_means_the_one_picked_or_else_the_one_that_readers_know(cast):
    private = write(cast.gm, "", title="Jane", audience="private")
    picks = {thing["kind"]: thing["link"] for thing in cast.gm.get("suggest", q="jan").json()["things"]}
    page = write(cast.gm, f"[[Jane]] [[{picks['character']}]] [[{picks['page']}]] teh")
    retype(cast.gm, page, "teh", "the")
    assert targets(cast.gm, page) == [about(cast, cast.jane), about(cast, cast.jane), cast.url("page", private)]
    assert words(cast.player, page) == "Jane Jane (unknown) the"


def test_each_of_two_pages_with_one_title_can_be_picked(cast):
    twins = {cast.url("page", write(cast.gm, "", title="Zed")) for _ in range(2)}
    picks = cast.gm.get("suggest", q="zed").json()["things"]
    assert set(targets(cast.player, write(cast.gm, " ".join(f"[[{pick['link']}]]" for pick in picks)))) == twins


@pytest.mark.parametrize("is_written_first", [False, True])
def test_accents_tell_targets_apart(cast, is_written_first):
    page = write(cast.gm, sample("accents")) if is_written_first else None
    names = ["Rose", "Rosé", "カラス", "ガラス", "Старый мост", "Élève", "D'Arcy"]
    people = [cast.add(name, is_npc=True) for name in names]
    page = page or write(cast.gm, sample("accents"))
    assert targets(cast.player, page) == [about(cast, person) for person in people]
    for person in people:
        assert "Mentioned in" in cast.player.read("about", "character", person)


def test_a_mention_of_rose_is_none_of_her_accented_namesake(cast):
    write(cast.gm, "[[Rose]]")
    people = [cast.add(name, is_npc=True) for name in ("Rosé", "Rose")]
    assert ["Mentioned in" in cast.gm.read("about", "character", person) for person in people] == [False, True]


def test_names_with_marks_in_them_can_be_linked(cast):
    names = ["Inn [ruined]", "Room #3", "This/That", "A|B", "*Star*", "100%% sure"]
    urls = [cast.url("page", write(cast.gm, "", title=name)) for name in names]
    picks = [cast.gm.get("suggest", q=name).json()["things"][0]["link"] for name in names]
    assert picks[:3] == names[:3]
    page = write(cast.gm, " ".join(f"[[{pick}]]" for pick in picks) + " teh")
    retype(cast.player, page, "teh", "the")
    assert (targets(cast.player, page), words(cast.player, page)) == (urls, " ".join([*names, "the"]))


def test_a_kind_of_creature_can_be_made_known_without_its_figures(cast):
    page, griffon = write(cast.gm, "[[Griffon]]"), cast.named(CreatureKind, "Griffon")
    assert words(cast.player, page) == "(unknown)"
    with acting(cast.gm.member):
        cast.all(CreatureKind).filter(pk=griffon.pk).update(known=True, description="zzz")
    assert targets(cast.player, page) == [cast.url("about", "creature", griffon)]
    assert "zzz" not in cast.player.read("about", "creature", griffon) + results(cast.player, "griffon")


def test_an_inline_field_is_no_secret(cast):
    page = write(cast.gm, sample("inline-field"))
    retype(cast.player, page, "dusk", "dawn")
    assert words(cast.player, page) == "The Ashen Hand Kind:: Secret society They meet at dawn."


def test_a_note_from_obsidian_is_laid_out(cast):
    page = write(cast.gm, sample("obsidian-note"))
    assert '<details class="front-matter"><summary>Properties</summary><pre>kind: inn' in article(cast.gm, page)
    html = article(cast.player, page)
    assert '<p class="callout-title">Read aloud</p>' in html
    for part in ('type="checkbox"', '<th class="align-center">Room', '<td class="align-right">two<br>'):
        assert part in html
    assert not any(raw in html for raw in ("---", "[!note]", "[ ]", "&lt;br", "style="))


@pytest.mark.parametrize("line", ["- an item, **bold**\n", "- item number one\n\n", "| Sword | 12b | 3 damage |\n"])
def test_a_full_page_of_ordinary_markup_is_laid_out(cast, line):
    head = "| a | b | c |\n|-|-|-|\n" if "|" in line else ""
    html = article(cast.player, write(cast.gm, head + line * (19_900 // len(line))))
    assert "as-typed" not in html


def test_a_page_of_nothing_but_marks_is_shown_as_typed_with_its_secrets_kept(cast):
    cast.add("Vesk", is_npc=True, hidden=True)
    html = article(cast.player, write(cast.gm, "<b> [[Vesk]] %%zzz%% " + "*a" * 9000))
    assert '<p class="as-typed">&lt;b&gt; (unknown) *a*a' in html


def test_a_blocks_notes_lead_to_that_block_on_its_citys_page(demo):
    block = demo.named(Block, "The Lucky Eel")
    response = demo.gm.get("about", "block", block)
    assert response["Location"] == f"{demo.url('city', block.neighborhood.city)}?block={block.pk}"
