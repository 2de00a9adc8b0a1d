import re

import pytest

from campaigns.action import acting
from characters.models import Armour, Character, CreatureKind, Faction, Item, Party, Skill, Trade, Weapon
from rulebook.ranks import APTITUDES, Rank
from tests.crawling import Page, visit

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


def edited(table, character, **changes):
    """The form that edits a sheet, as the GM would send it after these changes."""
    return visit(table.gm, table.url("edit_character", character)).form("save_character").values | changes


def fill_builder(someone, name, *stints):
    """Pick each trade and then each choice by its label, from the questions that the page asks by then."""
    data = {"name": name, "max_injuries": 2, **dict.fromkeys(APTITUDES, 3)}
    for number, (trade, picks) in enumerate(stints):
        data[f"trade{number}"] = someone.table.named(Trade, trade).pk
        for label in picks:
            html = someone.read("builder", **data).replace("&#x27;", "'")
            field, value = re.search(
                rf'name="(t{number}_\w+)" value="(\d+)"[^>]*><span>{re.escape(label)}[ <]', html
            ).groups()
            data.setdefault(field, []).append(value)
    return data


def notches(character):
    return {track.skill.name: track.notches for track in character.tracks.all()}


@pytest.mark.parametrize("trade", TRADES)
def test_every_trade_through_the_real_form(table, trade, monkeypatch):
    years, least, most, picks, skills = TRADES[trade]
    for name, face, funds in (("Poor", min, least), ("Rich", max, most)):
        monkeypatch.setattr("campaigns.action.chance.randint", face)
        table.gm.do("build", **fill_builder(table.gm, name, (trade, picks)))
        built = table.character(name)
        assert notches(built) == dict.fromkeys(skills.split(", "), 1)
        assert (built.careers.get().years, built.purse) == (years, funds)
        assert built.memberships.count() == (trade != "Hinterlander")


def test_the_starter_world_is_whole_and_valid(table):
    counts = [table.all(model).count() for model in (Skill, Trade, Weapon, Armour, CreatureKind)]
    assert counts == [28, 14, 16, 4, 10]
    for model in (Skill, Trade, Weapon, Armour, CreatureKind, Faction):
        for row in table.all(model):
            row.full_clean()
    assert [kind.name for kind in table.all(CreatureKind).filter(invented=False)] == ["Griffon"]


def test_trades_stack_with_their_labels_gear_and_benefits(table):
    stints = [(name, TRADES[name][3]) for name in ("Monk", "Monk", "Researcher", "Thief", "Hinterlander")]
    table.gm.do("build", **fill_builder(table.gm, "Tam", *stints))
    tam = table.character("Tam")
    assert (notches(tam)["Chemist"], notches(tam)["Thaumaturge"]) == (3, 2)
    assert table.items("Tam") == {"Cloak of Tobias": 2, "Monk's staff": 2, "Shard": 1, "Sling": 1, "Sling stones": 10}
    assert (tam.track(table.skill("Thaumaturge")).labels, tam.track(table.skill(MIND)).labels) == (
        "The Order",
        "Magician",
    )
    assert re.search("a fence in [2-5] cities", tam.benefits)
    assert all(text in table.gm.read("sheet", tam) for text in ("Vigil", "Magician style", "9 years"))


@pytest.mark.parametrize(
    ("trade", "picks", "reason"),
    [
        ("Soldier", ["Pirates of Korg", "Sailor", "Sword", "Hand axe"], "must cost under 2s"),
        ("Soldier", ["Pirates of Korg", "Sword"], "Pick one"),
        ("Thief", ["The Low Tide", "Tinker"], "Pick exactly 2"),
    ],
)
def test_the_builder_holds_to_a_trades_terms(table, trade, picks, reason):
    assert reason in table.gm.refused("build", **fill_builder(table.gm, "Tam", (trade, picks)))


def test_a_players_build_waits_for_the_gm(table):
    table.other.do("build", player=table.player.member, **fill_builder(table.other, "Tam", ("Priest", [])))
    tam = table.character("Tam")
    assert (tam.status, tam.player) == ("draft", table.other.member)
    assert "Tam" not in table.player.log()
    assert "cannot roll" in table.other.refused("roll", tam, table.skill("Orator"))
    assert "Jane has built Tam" in table.gm.read("table")
    table.gm.do("approve", tam)
    assert tam in table.all(Character).party()


def test_a_players_choice_of_name_tells_nothing_of_hidden_npcs(table):
    table.gm.do("invent_npcs", name="Tam", rank="Novice", count=1)
    table.player.do("build", **fill_builder(table.player, "Tam", ("Priest", [])))
    table.gm.do("approve", table.all(Character).get(status="draft"))
    assert not table.character("Tam").is_npc
    assert "NPC" not in table.player.log()
    assert "already a Jane" in table.player.refused("build", **fill_builder(table.player, "jane", ("Priest", [])))


def test_an_edit_keeps_what_happened_while_its_form_was_open(table):
    form = visit(table.gm, table.url("edit_character", table.mercedes)).form("save_character")
    table.gm.do("money", table.mercedes, amount="30", way="pay")
    table.gm.do("tally", table.mercedes, skill=table.skill(SWORD))
    told = table.gm.do("save_character", table.mercedes, **{**form.values, "strength": 6, "player": table.other.member})
    assert told == "The GM changes Mercedes: player from Mercedes to Jane; strength from 4 to 6."
    assert (table.mercedes.purse, table.progress("Mercedes", SWORD)) == (70, (4, 0))
    assert (
        table.other.get("sheet", table.mercedes).status_code,
        table.player.get("sheet", table.mercedes).status_code,
    ) == (200, 404)


def test_a_sheet_typed_in_by_hand(table):
    form = visit(table.gm, table.url("new_character")).form("create_character")
    typed = {
        "name": "Tam",
        "purse": "1.5 gold",
        "weapon": table.named(Weapon, "Bow"),
        f"skill_{table.skill('Athlete').pk}": 6,
    }
    table.gm.do("create_character", **{**form.values, **typed})
    assert (table.character("Tam").purse, table.body("Tam").health, table.items("Tam")) == (
        150,
        5,
        {"Bow": 1, "Arrows": 10},
    )


def test_two_saves_of_the_same_notes_lose_no_text(table):
    table.gm.do("notes", table.mercedes, text="The GM's line", was="")
    table.player.do("notes", table.mercedes, text="Her own line", was="")
    assert all(line in table.mercedes.notes for line in ("The GM's line", "Her own line"))


def test_retiring_leaves_the_party_and_keeps_the_sheet(table):
    table.gm.do("retire", table.mercedes)
    assert table.mercedes not in table.all(Character).party()
    assert "is retired" in table.player.read("table")


@pytest.mark.parametrize(("method", "rolls"), [("trade", 1), ("cluster", 3), ("skill", 28)])
def test_the_generator_shows_its_dice_and_the_ranks_follow_them(table, method, rolls):
    table.gm.do("generate_npcs", method=method, trade=table.named(Trade, "Monk"), count=8, powerful="on")
    made = table.all(Character).filter(is_npc=True).whole()
    assert len({npc.name for npc in made}) == 8
    for npc in made:
        ranks = [1 + dice.count("10") for dice in re.findall(r": ([\d, ]+):", npc.origin)]
        assert len(ranks) == rolls
        assert max(notches(npc).values()) == Rank(max(ranks)).notches
        assert min(notches(npc).values()) >= 1
        assert all(2 <= getattr(npc, name) <= 5 for name in APTITUDES)
        assert npc.name not in table.player.log() + table.player.read("people")


def test_the_lead_skill_can_be_swapped(table, monkeypatch):
    monkeypatch.setattr("campaigns.action.chance.randint", max)
    table.gm.do("generate_npcs", method="trade", trade=table.named(Trade, "Muhaddi"), count=1, name="Ysolde")
    table.gm.do("swap_lead", table.character("Ysolde"), skill=table.skill("Ascetic"))
    assert notches(table.character("Ysolde")) == {"Ascetic": 15, "Orator": 10, "Thaumaturge": 10}


def test_npcs_of_one_name_stay_distinct_and_hidden_until_revealed(table):
    for count in (1, 1, 20, 20):
        table.gm.do("invent_npcs", name="Guard", rank="Expert", count=count)
    assert len(set(table.all(Character).filter(is_npc=True).values_list("name", flat=True))) == 42
    assert "Guard" not in table.player.read("people")
    table.gm.do("reveal", table.character("Guard"))
    assert table.player.read("people").count("Guard") == 1


def test_a_spawned_creature_has_its_kinds_figures_and_the_reference_has_none(table):
    table.gm.do("spawn", table.named(CreatureKind, "Griffon"), count=1)
    assert (table.body("Griffon").health, table.body("Griffon").max_injuries) == (10, 4)
    assert notches(table.character("Griffon"))[SWORD] == 3
    assert "griffon" not in table.player.read("rules").lower()


def test_the_odds_chart(table):
    chart = Page("/", table.player.read("rules", aptitude=3)).html
    assert "Professional</th><td>100%</td><td>90%</td><td>50%</td><td>10%</td><td>0%</td><td>0%</td>" in chart


def test_no_purse_goes_below_zero(table):
    assert "holds 1g, which is 5s short" in table.gm.refused("money", table.mercedes, amount="1.5 gold", way="pay")
    assert "short" in table.gm.refused(
        "acquire", table.jane, thing=f"armour-{table.named(Armour, 'Plate').pk}", quantity=1
    )
    assert "short" in table.gm.refused("split", amount="9", who=[table.jane], from_party="on")


def test_handing_over_coins_tells_each_only_of_their_own_purse(table):
    table.gm.do("money", table.mercedes, amount="3s 4b", way="pay", other=table.jane)
    assert (table.mercedes.purse, table.jane.purse) == (66, 84)
    assert table.other.log().endswith("Jane receives 3s 4b from Mercedes, and has 8s 4b.")
    assert "6s 6b" not in table.other.log()


def test_split_loot_accounts_for_the_remainder(table):
    table.gm.do("split", amount="1g 1b", who=[table.mercedes, table.jane])
    assert (table.mercedes.purse, table.jane.purse, table.all(Party).get().purse) == (150, 100, 1)


def test_buying_stashing_and_readying_gear(table):
    table.gm.do("acquire", table.mercedes, name="spear", quantity=2)
    assert (table.mercedes.purse, table.items("Mercedes")["Spear"]) == (90, 2)
    spears = table.all(Item).get(weapon__name="Spear")
    table.player.do("ready", table.mercedes, spears)
    assert table.mercedes.weapon.name == "Spear"
    assert "only 2" in table.gm.refused("hand_over", table.mercedes, spears, quantity=3, other="party")
    table.gm.do("hand_over", table.mercedes, spears, quantity=2, other="party")
    assert table.mercedes.weapon is None
    assert "Spear" in table.other.read("gear")


def test_secret_factions_are_not_offered_to_players(table):
    with acting(table.gm.member):
        table.all(Faction).filter(name="The Low Tide").update(secret=True)
    thief = {"trade0": table.named(Trade, "Thief").pk}
    assert "Low Tide" in table.gm.read("builder", **thief)
    assert "Low Tide" not in table.player.read("builder", **thief) + table.player.read("rules")


def test_ammunition_stacks_with_or_without_its_plural(table):
    table.gm.do("acquire", table.jane, name="arrow", quantity=20)
    assert table.items("Jane") == {"Bow": 1, "Arrows": 30}


def test_an_npcs_rank_from_real_dice(table):
    values = {"method": "trade", "count": 1, "name": "Orsolya", "tens": 2, "powerful": "on"}
    assert "one NPC with one roll" in table.gm.refused("generate_npcs", **{**values, "method": "skill"})
    assert "one NPC with one roll" in table.gm.refused("generate_npcs", **{**values, "count": 2})
    assert "0 to 5" in table.gm.refused("generate_npcs", **{**values, "tens": 6})
    assert "real dice, with 2 tens: Expert" in table.gm.do("generate_npcs", **values)
    assert {track.notches for track in table.character("Orsolya").track_list} == {3, 6}


def test_real_dice_for_each_cluster_and_for_every_skill(table):
    values = {"trade": table.named(Trade, "Muhaddi"), "count": 1, "tens_mindfulness": 3, "tens_communication": 1}
    assert "a roll for each cluster" in table.gm.refused("generate_npcs", method="trade", **values)
    assert "0 to 5" in table.gm.refused("generate_npcs", method="cluster", tens_cognition=6, **values)
    told = table.gm.do("generate_npcs", method="cluster", name="Ysolde", tens_strength=2, **values)
    assert "no skill of Strength" in told
    assert notches(table.character("Ysolde")) == {"Ascetic": 6, "Orator": 1, "Thaumaturge": 6}
    tens = {f"tens_{skill.pk}": 4 if skill.name == "Sailor" else 0 for skill in table.all(Skill)}
    table.gm.do("generate_npcs", method="skill", count=1, name="Vesk", **tens)
    assert notches(table.character("Vesk")) == {"Sailor": 10}


def test_the_builder_raises_two_of_the_trades_skills_to_professional(table):
    priest = fill_builder(table.player, "Tam", ("Priest", []))
    ascetic, athlete, orator, sailor = map(table.skill, ("Ascetic", "Athlete", "Orator", "Sailor"))
    assert "at most 2" in table.player.refused("build", raised=[ascetic, athlete, orator], **priest)
    assert table.player.refused("build", raised=[sailor], **priest)
    table.player.do("build", raised=[ascetic, orator], **priest)
    assert notches(table.character("Tam")) == {"Ascetic": 3, "Athlete": 1, "Orator": 3, "Thaumaturge": 1}
