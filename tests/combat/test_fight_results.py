"""What a fight's pages say of how things came out, and in what words."""

import re

from campaigns.models import Line
from characters.models import Armour, CreatureKind
from combat.models import Blow, Fight
from tests.support.crawling import text
from tests.support.fighting import Battle, foe, griffon

WINS = 13


def results(someone, battle, which="latest"):
    found = re.search(rf'<section[^>]* id="{which}-.*?</section>', someone.read("fight", battle), re.S)
    return text(found[0]) if found else ""


def test_roll_all_shows_every_result_until_it_is_undone(cast):
    heroes = [cast.add(f"Hero{number}", {"Combatant (Strength)": 3}, "Sword") for number in range(8)]
    battle = Battle(cast, heroes, [foe(cast, f"Ox{number}") for number in range(8)])
    battle.engage(*(f"Hero{number} Ox{number}" for number in range(8)))
    cast.gm.do("resolve_all", battle, 1)
    for someone in (cast.gm, cast.player):
        shown = results(someone, battle)
        assert sorted(re.findall(r"Clash with Ox(\d)", shown)) == list("01234567")
        assert shown.count("who takes") == 8
    cast.gm.undo()
    assert results(cast.gm, battle) == results(cast.gm, battle, "earlier") == ""


def test_a_result_stays_for_its_round_as_each_viewer_was_told_it(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Varro", hidden=True, alias="Lurker"), foe(cast, "Ox")])
    battle.engage("Mercedes Varro", "Mercedes Ox")
    battle.roll("Mercedes", WINS)
    assert results(cast.gm, battle, "earlier") == ""
    blow = Blow.objects.get(victim=battle["Varro"])
    cast.gm.do("place_hit", battle, blow.hit_id, blow=blow)
    assert re.search("Clash with Varro and Ox .* Won Mercedes hits Varro", results(cast.gm, battle, "earlier"))
    assert re.search("Clash with Lurker and Ox .* Won Mercedes hits Lurker", results(cast.other, battle, "earlier"))
    assert "Varro" not in cast.other.read("fight", battle)
    battle.advance()
    assert results(cast.gm, battle, "earlier") == ""
    cast.gm.undo()
    assert "Mercedes hits Varro" in results(cast.gm, battle, "earlier")


def test_a_result_is_against_the_number_that_its_card_needed(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox")])
    battle.engage("Ox Mercedes")
    assert "needs 13" in text(cast.gm.read("fight", battle))
    assert "12 against 12, and loses on a tie" in battle.roll("Mercedes", 8)
    assert "= 12 against 13 Lost Ox hits" in results(cast.gm, battle)
    cast.gm.undo()
    battle.roll("Mercedes", 9)
    assert "= 13 against 13 Won Mercedes hits" in results(cast.gm, battle)


def test_a_fights_start_is_told_before_its_new_foes_who_are_not_called_hidden(cast):
    lineup = {"party": [cast.jane], "goon": "Rat", "count": 1, "rank": "Novice", "kind_count": 1}
    cast.gm.do("create_fight", style="mind", first="party", kind=cast.named(CreatureKind, "Griffon"), **lineup)
    lines = Line.objects.seen_by(cast.gm.member)
    start, made = lines.filter(event=lines.latest("pk").event).order_by("pk")
    assert "begins, with the party first" in start.text
    assert made.text == "New foes: Rat, Griffon."


def test_a_pyramid_armour_and_a_finished_fight_use_plain_words(cast):
    battle = Battle(cast, [cast.mercedes], [griffon(cast)])
    page = text(cast.gm.read("fight", battle))
    assert re.search(r"Needs \d+", page)
    assert "DV" not in page
    assert Armour(dr=2).figures == "armour 2"
    cast.gm.do("end_fight", battle)
    assert "Delete this fight" in cast.gm.read("fight", cast.all(Fight).get())


def test_the_herbal_says_whose_secret_an_effect_is(cast):
    assert "curses (secret, by a house ruling)" in cast.gm.read("herbs")
