import re

import pytest

from campaigns.log.action import acting
from characters.models import Armour, Character, CreatureKind, Faction, Item, Party, Skill, Trade, Weapon
from rulebook.ranks import APTITUDES, Rank
from tests.support.building import fill_builder, notches
from tests.support.crawling import text, visit

SWORD, BOW, MIND = (f"Combatant ({name})" for name in ("Strength", "Dexterity", "Mindfulness"))

# From the rules' table: the years, the least and most funds, what a player picks, and the skills that result.
TRADES = {
    "Hinterlander": (
        8,
        2,
        4,
        [BOW, "Sling"],
        f"Athlete, Beast-Speaker, {BOW}, Footpad, Gymnast, Hunter, Tinker, Wrangler",
    ),
    "Researcher": (
        9,
        2,
        4,
        ["Adept's College", "Mage", "Sailor", "Leader"],
        f"Mage, Ascetic, {MIND}, Chemist, Mechanist, Orator, Scholar, Sailor, Leader",
    ),
    "Soldier": (
        6,
        2,
        4,
        ["Pirates of Korg", "Wrangler", "Sword", "Spear"],
        f"Athlete, Beast-Speaker, {SWORD}, {BOW}, {MIND}, Wrangler",
    ),
    "Thief": (4, 4, 19, ["Tarluskani Military", "Tinker", "Grokist"], "Footpad, Gymnast, Grokist, Tinker"),
    "Arbiter": (4, 3, 8, [], "Ascetic, Athlete, Grokist, Thaumaturge"),
    "Artist": (3, 2, 4, ["Nithya tribe", "Artist (Cognition)"], "Artist (Cognition), Ascetic, Orator"),
    "Conduit": (6, 3, 8, [], "Ascetic, Athlete, Beast-Speaker, Chemist, Hunter, Thaumaturge"),
    "Druid": (5, 3, 8, [], "Ascetic, Beast-Speaker, Chemist, Orator, Sorcerer"),
    "Monk": (5, 3, 8, [], "Ascetic, Grokist, Chemist, Orator, Thaumaturge"),
    "Muhaddi": (3, 3, 8, [], "Ascetic, Orator, Thaumaturge"),
    "Ognemuo": (4, 2, 5, [], f"Ascetic, {MIND}, Grokist, Chemist"),
    "Priest": (4, 3, 8, [], "Ascetic, Athlete, Orator, Thaumaturge"),
    "Sohei": (4, 2, 4, [], f"Ascetic, Athlete, {MIND}, Grokist"),
    "Thanatphanaios": (4, 3, 8, [], "Ascetic, Scholar, Orator, Thaumaturge"),
}


@pytest.mark.parametrize("trade", TRADES)
def test_every_trade_through_the_real_form(cast, trade, monkeypatch):
    years, least, most, picks, skills = TRADES[trade]
    for name, face, funds in (("Poor", min, least), ("Rich", max, most)):
        monkeypatch.setattr("campaigns.log.action.chance.randint", face)
        cast.gm.do("build", **fill_builder(cast.gm, name, (trade, picks)))
        built = cast.character(name)
        assert notches(built) == dict.fromkeys(skills.split(", "), 1)
        assert (built.careers.get().years, built.purse) == (years, funds)
        assert built.memberships.count() == (trade != "Hinterlander")


def test_the_starter_world_is_whole_and_valid(cast):
    counts = [cast.all(model).count() for model in (Skill, Trade, Weapon, Armour, CreatureKind)]
    assert counts == [28, 14, 16, 4, 10]
    for model in (Skill, Trade, Weapon, Armour, CreatureKind, Faction):
        for row in cast.all(model):
            row.full_clean()
    assert [kind.name for kind in cast.all(CreatureKind).filter(invented=False)] == ["Griffon"]


def test_trades_stack_with_their_labels_gear_and_benefits(cast):
    stints = [(name, TRADES[name][3]) for name in ("Monk", "Monk", "Researcher", "Thief", "Hinterlander")]
    cast.gm.do("build", **fill_builder(cast.gm, "Tam", *stints))
    tam = cast.character("Tam")
    assert (notches(tam)["Chemist"], notches(tam)["Thaumaturge"]) == (3, 2)
    assert cast.items("Tam") == {"Cloak of Tobias": 2, "Monk's staff": 2, "Shard": 1, "Sling": 1, "Sling stones": 10}
    assert (tam.track(cast.skill("Thaumaturge")).labels, tam.track(cast.skill(MIND)).labels) == (
        "The Order",
        "Magician",
    )
    assert re.search("a fence in [2-5] cities", tam.benefits)
    assert all(text in cast.gm.read("sheet", tam) for text in ("Vigil", "Magician style", "9 years"))


@pytest.mark.parametrize(
    ("trade", "picks", "reason"),
    [
        ("Soldier", ["Pirates of Korg", "Sailor", "Sword", "Hand axe"], "must cost under 2s"),
        ("Soldier", ["Pirates of Korg", "Sword"], "Pick one"),
        ("Thief", ["The Low Tide", "Tinker"], "Pick exactly 2"),
    ],
)
def test_the_builder_holds_to_a_trades_terms(cast, trade, picks, reason):
    assert reason in cast.gm.refused("build", **fill_builder(cast.gm, "Tam", (trade, picks)))


def test_a_players_build_waits_for_the_gm(cast):
    cast.other.do("build", player=cast.player.member, **fill_builder(cast.other, "Tam", ("Priest", [])))
    tam = cast.character("Tam")
    assert (tam.status, tam.player) == ("draft", cast.other.member)
    assert "Tam" not in cast.player.log()
    assert "cannot roll" in cast.other.refused("roll", tam, cast.skill("Orator"))
    assert "Jane has built Tam" in cast.gm.read("dashboard")
    cast.gm.do("approve", tam)
    assert tam in cast.all(Character).party()


def test_a_players_choice_of_name_tells_nothing_of_hidden_npcs(cast):
    cast.gm.do("invent_npcs", name="Tam", rank="Novice", count=1)
    cast.player.do("build", **fill_builder(cast.player, "Tam", ("Priest", [])))
    cast.gm.do("approve", cast.all(Character).get(status="draft"))
    assert not cast.character("Tam").is_npc
    assert "NPC" not in cast.player.log()
    assert "already a Jane" in cast.player.refused("build", **fill_builder(cast.player, "jane", ("Priest", [])))


def test_an_edit_keeps_what_happened_while_its_form_was_open(cast):
    form = visit(cast.gm, cast.url("edit_character", cast.mercedes)).form("save_character")
    cast.gm.do("money", cast.mercedes, amount="30", way="pay")
    cast.gm.do("tally", cast.mercedes, skill=cast.skill(SWORD))
    told = cast.gm.do("save_character", cast.mercedes, **{**form.values, "strength": 6, "player": cast.other.member})
    assert told == "The GM changes Mercedes: player from Mercedes to Jane; strength from 4 to 6."
    assert (cast.mercedes.purse, cast.progress("Mercedes", SWORD)) == (70, (4, 0))
    assert (
        cast.other.get("sheet", cast.mercedes).status_code,
        cast.player.get("sheet", cast.mercedes).status_code,
    ) == (200, 404)


def test_a_sheet_typed_in_by_hand(cast):
    form = visit(cast.gm, cast.url("new_character")).form("create_character")
    typed = {
        "name": "Tam",
        "purse": "1.5 gold",
        "weapon": cast.named(Weapon, "Bow"),
        f"skill_{cast.skill('Athlete').pk}": 6,
    }
    cast.gm.do("create_character", **{**form.values, **typed})
    assert (cast.character("Tam").purse, cast.body("Tam").health, cast.items("Tam")) == (
        150,
        5,
        {"Bow": 1, "Arrows": 10},
    )


def test_two_saves_of_the_same_notes_lose_no_text(cast):
    cast.gm.do("notes", cast.mercedes, text="The GM's line", was="")
    cast.player.do("notes", cast.mercedes, text="Her own line", was="")
    assert all(line in cast.mercedes.notes for line in ("The GM's line", "Her own line"))


def test_retiring_leaves_the_party_and_keeps_the_sheet(cast):
    cast.gm.do("retire", cast.mercedes)
    assert cast.mercedes not in cast.all(Character).party()
    assert "is retired" in cast.player.read("dashboard")


@pytest.mark.parametrize(("method", "rolls"), [("trade", 1), ("cluster", 3), ("skill", 28)])
def test_the_generator_shows_its_dice_and_the_ranks_follow_them(cast, method, rolls):
    cast.gm.do("generate_npcs", method=method, trade=cast.named(Trade, "Monk"), count=8, powerful="on")
    made = cast.all(Character).filter(is_npc=True).with_stats()
    assert len({npc.name for npc in made}) == 8
    for npc in made:
        ranks = [1 + dice.count("10") for dice in re.findall(r": ([\d, ]+):", npc.origin)]
        assert len(ranks) == rolls
        assert max(notches(npc).values()) == Rank(max(ranks)).notches
        assert min(notches(npc).values()) >= 1
        assert all(2 <= getattr(npc, name) <= 5 for name in APTITUDES)
        assert npc.name not in cast.player.log() + cast.player.read("people")


def test_the_lead_skill_can_be_swapped(cast, monkeypatch):
    monkeypatch.setattr("campaigns.log.action.chance.randint", max)
    cast.gm.do("generate_npcs", method="trade", trade=cast.named(Trade, "Muhaddi"), count=1, name="Ysolde")
    cast.gm.do("swap_lead", cast.character("Ysolde"), skill=cast.skill("Ascetic"))
    assert notches(cast.character("Ysolde")) == {"Ascetic": 15, "Orator": 10, "Thaumaturge": 10}


def test_npcs_of_one_name_stay_distinct_and_hidden_until_revealed(cast):
    for count in (1, 1, 20, 20):
        cast.gm.do("invent_npcs", name="Guard", rank="Expert", count=count)
    assert len(set(cast.all(Character).filter(is_npc=True).values_list("name", flat=True))) == 42
    assert "Guard" not in cast.player.read("people")
    cast.gm.do("reveal", cast.character("Guard"))
    assert cast.player.read("people").count("Guard") == 1


def test_a_spawned_creature_has_its_kinds_figures_and_the_reference_has_none(cast):
    cast.gm.do("spawn", cast.named(CreatureKind, "Griffon"), count=1)
    assert (cast.body("Griffon").health, cast.body("Griffon").max_injuries) == (10, 4)
    assert notches(cast.character("Griffon"))[SWORD] == 3
    assert "griffon" not in cast.player.read("rules").lower()


def test_the_odds_chart(cast):
    chart = text(cast.player.read("rules", aptitude=3))
    assert "Professional 100% 90% 50% 10% 0% 0%" in chart


def test_no_purse_goes_below_zero(cast):
    assert "holds 1g, which is 5s short" in cast.gm.refused("money", cast.mercedes, amount="1.5 gold", way="pay")
    assert "short" in cast.gm.refused(
        "acquire", cast.jane, thing=f"armour-{cast.named(Armour, 'Plate').pk}", quantity=1
    )
    assert "short" in cast.gm.refused("split", amount="9", who=[cast.jane], from_party="on")


def test_handing_over_coins_tells_each_only_of_their_own_purse(cast):
    cast.gm.do("money", cast.mercedes, amount="3s 4b", way="pay", other=cast.jane)
    assert (cast.mercedes.purse, cast.jane.purse) == (66, 84)
    assert cast.other.log().endswith("Jane receives 3s 4b from Mercedes, and has 8s 4b.")
    assert "6s 6b" not in cast.other.log()


def test_split_loot_accounts_for_the_remainder(cast):
    cast.gm.do("split", amount="1g 1b", who=[cast.mercedes, cast.jane])
    assert (cast.mercedes.purse, cast.jane.purse, cast.all(Party).get().purse) == (150, 100, 1)


def test_buying_stashing_and_readying_gear(cast):
    cast.gm.do("acquire", cast.mercedes, name="spear", quantity=2)
    assert (cast.mercedes.purse, cast.items("Mercedes")["Spear"]) == (90, 2)
    spears = cast.all(Item).get(weapon__name="Spear")
    cast.player.do("ready", cast.mercedes, spears)
    assert cast.mercedes.weapon.name == "Spear"
    assert "only 2" in cast.gm.refused("hand_over", cast.mercedes, spears, quantity=3, other="party")
    cast.gm.do("hand_over", cast.mercedes, spears, quantity=2, other="party")
    assert cast.mercedes.weapon is None
    assert "Spear" in cast.other.read("gear")


def test_secret_factions_are_not_offered_to_players(cast):
    with acting(cast.gm.member):
        cast.all(Faction).filter(name="The Low Tide").update(secret=True)
    thief = {"trade0": cast.named(Trade, "Thief").pk}
    assert "Low Tide" in cast.gm.read("builder", **thief)
    assert "Low Tide" not in cast.player.read("builder", **thief) + cast.player.read("rules")


def test_ammunition_stacks_with_or_without_its_plural(cast):
    cast.gm.do("acquire", cast.jane, name="arrow", quantity=20)
    assert cast.items("Jane") == {"Bow": 1, "Arrows": 30}


def test_an_npcs_rank_from_real_dice(cast):
    values = {"method": "trade", "count": 1, "name": "Orsolya", "tens": 2, "powerful": "on"}
    assert "one NPC with one roll" in cast.gm.refused("generate_npcs", **{**values, "method": "skill"})
    assert "one NPC with one roll" in cast.gm.refused("generate_npcs", **{**values, "count": 2})
    assert "0 to 5" in cast.gm.refused("generate_npcs", **{**values, "tens": 6})
    assert "real dice, with 2 tens: Expert" in cast.gm.do("generate_npcs", **values)
    assert {track.notches for track in cast.character("Orsolya").track_list} == {3, 6}


def test_real_dice_for_each_cluster_and_for_every_skill(cast):
    values = {"trade": cast.named(Trade, "Muhaddi"), "count": 1, "tens_mindfulness": 3, "tens_communication": 1}
    assert "a roll for each cluster" in cast.gm.refused("generate_npcs", method="trade", **values)
    assert "0 to 5" in cast.gm.refused("generate_npcs", method="cluster", tens_cognition=6, **values)
    told = cast.gm.do("generate_npcs", method="cluster", name="Ysolde", tens_strength=2, **values)
    assert "no skill of Strength" in told
    assert notches(cast.character("Ysolde")) == {"Ascetic": 6, "Orator": 1, "Thaumaturge": 6}
    tens = {f"tens_{skill.pk}": 4 if skill.name == "Sailor" else 0 for skill in cast.all(Skill)}
    cast.gm.do("generate_npcs", method="skill", count=1, name="Vesk", **tens)
    assert notches(cast.character("Vesk")) == {"Sailor": 10}


def test_the_builder_raises_two_of_the_trades_skills_to_professional(cast):
    priest = fill_builder(cast.player, "Tam", ("Priest", []))
    ascetic, athlete, orator, sailor = map(cast.skill, ("Ascetic", "Athlete", "Orator", "Sailor"))
    assert "at most 2" in cast.player.refused("build", raised=[ascetic, athlete, orator], **priest)
    assert cast.player.refused("build", raised=[sailor], **priest)
    cast.player.do("build", raised=[ascetic, orator], **priest)
    assert notches(cast.character("Tam")) == {"Ascetic": 3, "Athlete": 1, "Orator": 3, "Thaumaturge": 1}
