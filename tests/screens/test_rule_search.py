"""Search finds the rules as the rules page gives them."""

import html

from campaigns.viewer import Viewer
from screens.queries import rule_passages
from tests.support.crawling import text
from tests.support.writing import results


def found(someone, query):
    return html.unescape(text(results(someone, query).partition(">")[2]))


def test_a_rule_shows_its_passage_and_leads_to_its_heading(cast):
    for someone in (cast.gm, cast.player):
        for query in ("flank", "FLANKS", "flanking angle"):
            assert found(someone, query).startswith("Flanking Rule · Fights A hub is flanked by the widest angle")
        assert f'href="{cast.url("rules")}#flanking"' in results(someone, "flank")
        assert "<mark>flanked</mark>" in results(someone, "flank")


def test_every_passage_is_on_the_rules_page_under_its_own_anchor(cast):
    page = cast.player.read("rules")
    words = html.unescape(text(page))
    passages = rule_passages.passages(Viewer(cast.campaign, cast.player.member))
    assert len(passages) > 30
    for passage in passages:
        assert page.count(f'id="{passage.anchor}"') == 1
        assert passage.text[:40] in words


def test_a_long_passage_is_shown_from_the_sentence_with_the_word(cast):
    assert "… The GM may ease it for a maneuver" in found(cast.player, "maneuver")


def test_it_follows_the_house_rules_and_their_undo(cast):
    assert "heals 28 days after" in found(cast.player, "healing")
    cast.gm.do("change_setting", "days_to_heal", value=11)
    assert "heals 11 days after" in found(cast.player, "healing")
    cast.gm.undo()
    assert "heals 28 days after" in found(cast.player, "healing")


def test_what_only_the_gm_reads_there_only_the_gm_finds(cast):
    assert "Brewing Rule" in found(cast.gm, "belladonna curses")
    assert "Brewing Rule" not in found(cast.player, "belladonna curses")


def test_the_chapters_are_drawn_once_for_many_searches(cast, monkeypatch):
    found(cast.player, "flank")
    cast.gm.do("hurt", cast.mercedes, damage=1)
    monkeypatch.setattr(rule_passages, "render_to_string", None)
    assert "Morale Rule" in found(cast.player, "morale")


def test_a_crowd_of_names_leaves_room_for_a_rule_under_the_box(cast):
    for number in range(9):
        cast.add(f"Flanker {number}", is_npc=True)
    shown = text(cast.gm.read("search_as_you_type", q="flank"))
    assert (shown.count("Character"), shown.count("Flanking Rule")) == (4, 1)


def test_a_skill_leads_to_its_entry(cast):
    anchor = f"skill-{cast.skill('Footpad').pk}"
    assert f'#{anchor}"' in results(cast.player, "footpad")
    assert f'id="{anchor}"' in cast.player.read("rules")
