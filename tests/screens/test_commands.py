"""What typed commands are understood as, and that each does what its preview said."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.log.action import acting
from campaigns.models import Campaign
from campaigns.viewer import Viewer
from characters.models import Call, Character
from rulebook.house import House
from screens.commands.understanding import MOST_READINGS, understand
from tests.support.cast import snapshot
from tests.support.crawling import route_of, text, visit


def understood(cast, typed, meant=""):
    return understand(Viewer(Campaign.objects.get(pk=cast.campaign.pk), cast.gm.member), typed, meant)


def titles(cast, typed):
    return [preview.title for preview in understood(cast, typed).previews]


def only(cast, typed):
    [preview] = understood(cast, typed).previews
    return preview


def offered(someone, typed):
    """The forms on the search page that a command brought there."""
    page = visit(someone, f"{someone.cast.url('search')}?q={typed}")
    return [form for form in page.forms if route_of(form.url) != "undo"]


def do(cast, typed):
    """Sends the first form that the search page offers, and returns what the GM is told."""
    form = offered(cast.gm, typed)[0]
    response = cast.gm.send(form.url, form.values)
    assert response.status_code == 200, response.text
    return " ".join(line.text for line in cast.last_event.lines.order_by("pk"))


READINGS = {
    "Jane tests Footpad at Expert": [
        "jane footpad expert",
        "EXPERT Footpad JÁNE",
        "ja foot exp",
        "roll footpad for Jane, at specialist",
        "jane footpad expert rolled 9",
        "secretly jane footpad expert",
    ],
    "Mercedes tests Combatant (Strength) at Sage": ["mer combatant str sage", "sage Combatant (Strength) mercedes"],
    "Jane tests Beast-Speaker at Novice": ["jane beast speaker nov", "jane beast-sp novice"],
    "Jane tests Chemist at Master": ["jane herbalist master"],
    "Jane tests Footpad against 14": ["jane footpad against 14", "dv 14 jane footpad"],
    "Ask Jane to test Footpad at Expert": ["ask jane footpad expert", "ask jane to roll footpad at expert"],
    "The party tests Athlete at Novice": ["party athlete novice", "novice athlete everyone"],
    "Émile de Vries takes 2 damage": ["hurt emile 2", "2 vries hurt", "hit de vries for 2", "Émile takes 2 damage"],
    "Jane gains a tally in Footpad": ["tally jane footpad", "footpad jane tal"],
    "Jane receives 3s 4b": ["pay jane 3s 4b", "34 jane pay", "give 3 silver 4 bronze to jane"],
    "Jane pays 3s": ["charge jane 3s", "jane pays 3s", "take 3s from jane"],
    "Jane pays 3s for 2 Eels": ["charge jane 3s for 2 Eels"],
    "Jane pays 3s to Mercedes": ["jane pays mercedes 3s", "jane pays 3s to mer", "pay mercedes 3s from jane"],
    "The party receives 1g 5s": ["pay the party 1.5 gold"],
    "Roll 2d6+1": ["2d6+1", "roll 2D6 + 1", "2d6 +1 secret", "2d6+1=7"],
    "Pass 3 days, to 4 Frost, year 1": ["pass 3 days", "pass 3", "3d pass", "days 3 pass", "wait three days"],
    "Pass 17 days, to 18 Frost, year 1": ["pass 2 weeks and 3 days", "pass 2w 3d"],
    "Pass 30 days, to 1 Thaw, year 1": ["pass a month", "pass 1 mo"],
}


@pytest.mark.parametrize("title", READINGS)
def test_a_command_is_understood_however_it_is_put(cast, title):
    cast.add("Émile de Vries", is_npc=True)
    for typed in READINGS[title]:
        assert titles(cast, typed) == [title], typed
        assert only(cast, typed).step, typed


BAD_INPUT = {
    "hurt zorn 2": "“zorn” is not anyone's name.",
    "hurt jane 0": "from 1 to 999",
    "hurt jane -2": "from 1 to 999",
    "hurt jane 1000": "from 1 to 999",
    "hurt jane 1.5": "the damage as a whole number",
    "hurt jane mercedes 2": "one name",
    "heal jane": "already at full health",
    "heal jane injury": "has no injury",
    "jane fotpad expert": "“fotpad” is not a name, a skill or a difficulty.",
    "jane footpad expert 99": "can show 3 to 14, not 99",
    "jane footpad against 100": "from 0 to 99",
    "party footpad expert 5": "Real dice are for one character",
    "ask jane footpad expert secret": "Leave out “ask” or “secret”",
    "tally jane": "a name and a skill",
    "pay jane": "How much?",
    "pay jane 3x": "an amount like 3s 4b",
    "pay jane 0": "at least 1 bronze",
    "charge jane 9g": "holds 5s, which is 8g 5s short",
    "jane pays jane 1": "two different purses",
    "split 1b": "does not give each of 2 a bronze",
    "99d6": "at most 50 dice",
    "2d6 rolled 13": "can show 2 to 12",
    "pass 0 days": "from 1 to 360 days",
    "pass 2 years": "from 1 to 360 days",
    "pass 3 parsecs": "“parsecs” is not a length of time",
    "hurt jane 2" + " to" * 12: "at most 120 characters and 14 words",
    "hurt jane 2" + " " * 120 + "0": "at most 120 characters",
}


def test_bad_input_gets_a_message_and_no_form(cast):
    before = snapshot(), cast.version
    for typed, message in BAD_INPUT.items():
        assert message in text(cast.gm.read("search", q=typed)).replace("&#39;", "'"), typed
        assert offered(cast.gm, typed) == [], typed
    assert (snapshot(), cast.version) == before


WORDS = "hurt heal pay pays from for ask pass tally jane m party footpad c e 2 -1 ² ٣ 3s 2d6 d = ( ' \0 days a"


@settings(max_examples=60, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(WORDS.split()) | st.text(st.characters(codec="utf-8"), max_size=4), max_size=5))
def test_any_text_gets_an_answer_and_changes_nothing(cast, words):
    version = cast.version
    assert cast.gm.get("search_as_you_type", q=" ".join(words)).status_code == 200
    assert cast.version == version


def test_plain_words_and_names_are_only_searched_for(cast):
    cast.add("Old Hunter", is_npc=True)
    for typed in ("jane", "flank", "old hunter", "the salt road"):
        found = understood(cast, typed)
        assert (found.previews, found.problem) == ([], ""), typed


def test_it_asks_when_a_name_a_skill_or_a_number_could_be_several(cast):
    for name in ("Janet", "Old Tam", "Tamsin"):
        cast.add(name, is_npc=True)
    assert titles(cast, "hurt jane 1") == ["Jane takes 1 damage"]
    cast.add("Jane Ash", is_npc=True)
    doubts = {
        "hurt jane 1": ["Jane takes 1 damage", "Jane Ash takes 1 damage"],
        "hurt tam 1": ["Old Tam takes 1 damage", "Tamsin takes 1 damage"],
        "mer footpad 5": ["Mercedes tests Footpad against 5", "Mercedes tests Footpad"],
        "tally mer combatant": [
            f"Mercedes gains a tally in Combatant ({aptitude})" for aptitude in ("Dexterity", "Mindfulness", "Strength")
        ],
    }
    for typed, expected in doubts.items():
        assert titles(cast, typed) == expected
        assert "data-default" not in cast.gm.read("search_as_you_type", q=typed)


def test_of_two_namesakes_the_one_that_is_picked_gets_the_difficulties(cast):
    other = cast.add("Zorn", is_npc=True)
    with acting(cast.gm.member):
        cast.all(Character).filter(pk=other.pk).update(name="Jane")
    first, second = understood(cast, "jane footpad").previews
    [picked] = understood(cast, "jane footpad", meant=second.key).previews
    assert (first.character, picked.character) == (cast.all(Character).get(name="Jane", is_npc=False), other)
    assert len(picked.choices) == 6


def test_a_name_may_hold_a_number_a_letter_or_a_rank(cast):
    for name in ("Pirate 2", "Pirate 21", "Guard A", "Guard K", "Master Oren"):
        cast.add(name, is_npc=True)
    assert titles(cast, "hurt pirate 2 3") == ["Pirate 2 takes 3 damage"]
    assert titles(cast, "hurt guard a 1") == ["Guard A takes 1 damage"]
    assert titles(cast, "master oren footpad master") == ["Master Oren tests Footpad at Master"]
    for typed in ("hurt pirate 2", "master oren footpad"):
        assert (only(cast, typed).step, len(only(cast, typed).choices)) == (None, 6)


def test_a_crowd_is_cut_short_with_the_party_first(cast):
    for number in range(MOST_READINGS):
        cast.add(f"Jailer {number}", is_npc=True)
    found = understood(cast, "hurt ja 9")
    assert (len(found.previews), found.has_more, found.previews[0].character) == (MOST_READINGS, True, cast.jane)


def test_names_follow_a_new_character_and_its_undo(cast):
    assert titles(cast, "hurt zorn 1") == []
    cast.add("Zorn")
    assert titles(cast, "hurt zorn 1") == ["Zorn takes 1 damage"]
    cast.gm.undo()
    assert titles(cast, "hurt zorn 1") == []


def test_a_test_shows_its_odds_and_a_missing_difficulty_offers_the_six(cast):
    shown = text(cast.gm.read("search_as_you_type", q="jane footpad expert"))
    assert "1d6+2d4 +5 needs 15 34%" in shown
    shown = text(cast.gm.read("search_as_you_type", q="jane footpad"))
    assert "Novice 100% Apprentice 99% Professional 79% Expert 34% Master 4% Sage 0%" in shown
    assert [form.values["rank"] for form in offered(cast.gm, "jane footpad")][2] == ["Professional"]


def test_rolls_reach_the_same_actions_as_the_buttons(cast):
    assert "Jane tests Footpad: 14 against 15, failure" in do(cast, "jane footpad expert 9")
    assert "14 against 14 (the GM's DV), success" in do(cast, "jane footpad against 14 rolled 9")
    assert "In secret: Jane tests Sailor" in do(cast, "secret jane sailor novice")
    assert "The GM rolls 2d6+1: 8." in do(cast, "secret 2d6%2B1 rolled 7")
    assert not [words for words in ("Sailor", "2d6") if words in cast.player.log()]
    assert do(cast, "party athlete novice").count("tests Athlete") == 2
    do(cast, "ask jane gymnast master")
    assert [(call.character, call.task(House()).dv(cast.jane.bearer()).value) for call in cast.all(Call)] == [
        (cast.jane, 18)
    ]


def test_a_tally_foretells_its_flash_of_insight(cast):
    assert only(cast, "tally mer str combatant").details == ["A Flash of Insight: 4 notches"]
    do(cast, "tally mer str combatant")
    assert cast.progress("Mercedes", "Combatant (Strength)") == (4, 0)


def test_money_shows_the_purses_after_and_moves_as_shown(cast):
    assert only(cast, "jane pays mer 3s").details == ["Jane's purse 5s → 2s", "Mercedes's purse 1g → 1g 3s"]
    for typed in ("jane pays mer 3s", "pay jane 4", "pay party 9", "party pays jane 2", "mer pays party 1", "split 5"):
        do(cast, typed)
    assert "pays 1s (the ferry)" in do(cast, "charge mer 1s for the ferry")
    party = Campaign.objects.get(pk=cast.campaign.pk).party
    assert (cast.jane.purse, cast.mercedes.purse, party.purse) == (28, 121, 9)


@pytest.mark.parametrize("name", ["Mercedes", "Hydra"])
@pytest.mark.parametrize("damage", [1, 3, 9])
def test_each_blow_leaves_the_body_that_was_shown(cast, name, damage):
    cast.add("Hydra", is_npc=True, max_injuries=4, set_health=2)
    warnings = []
    while not (preview := only(cast, f"hurt {name} {damage}")).refusal:
        warnings += preview.warnings
        do(cast, f"hurt {name} {damage}")
        assert cast.body(name) == preview.bodies[1]
    assert warnings == [f"{name} falls unconscious.", f"This kills {name}."]
    assert preview.refusal == f"{name} is already dead."


def test_healing_gives_back_health_or_mends_an_injury(cast):
    do(cast, "hurt mer 7")
    assert only(cast, "heal mer 1").details == ["Health 1 → 2"]
    do(cast, "heal mer 1")
    assert cast.body("Mercedes").health == 2
    do(cast, "heal mer")
    assert (cast.body("Mercedes").health, cast.body("Mercedes").injuries) == (4, 1)
    do(cast, "heal mer injury")
    assert cast.body("Mercedes").injuries == 0


def test_days_pass_once_and_only_as_previewed(cast):
    start = cast.today
    [form] = offered(cast.gm, "pass 3 days")
    assert cast.today == start
    assert [cast.gm.send(form.url, form.values).status_code for _ in range(2)] == [200, 422]
    assert cast.today == start + 3


def test_days_with_a_decision_in_them_open_the_preview(cast):
    cast.player.do(
        "plan_search", cast.mercedes, search="anyone", days=3, descriptor="mental", skill=cast.skill("Sailor")
    )
    assert offered(cast.gm, "pass 3 days") == []
    assert 'name="answer-' in cast.gm.client.get(only(cast, "pass 3 days").step.panel_url).text


def test_players_get_no_commands_and_learn_no_names(cast):
    cast.add("Veskarion", is_npc=True, hidden=True)
    assert "Veskarion takes 2 damage" in cast.gm.read("search", q="hurt vesk 2")
    watching = f"{cast.url('dashboard')}as/{cast.player.member.pk}/search/"
    for typed in ("hurt vesk 2", "hurt mercedes 2", "hurt zorn 2", "2d6", "pass 3 days", ""):
        for page in (cast.player.read("search", q=typed), cast.gm.client.get(watching, {"q": typed}).text):
            assert not [mark for mark in ("Veskarion", 'id="understood"', "type a command") if mark in page]
    assert cast.player.get("search_as_you_type", q="hurt vesk 2").status_code == 403


def test_every_example_works(demo):
    examples = [link.partition("?q=")[2] for link in visit(demo.gm, demo.url("search")).links if "?q=" in link]
    assert len(examples) == 9
    for example in examples:
        page = demo.gm.client.get(f"{demo.url('search_as_you_type')}?q={example}").text
        assert "data-default" in page or "How hard is it?" in page, example
        assert "Nothing has all" not in page


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("jnae footpad", "jane footpad"), ("jane fotpad exprt", "jane footpad expert"), ("hurt jnae 2", "hurt jane 2")],
)
def test_a_slip_of_the_finger_is_offered_mended_and_not_done(cast, typed, meant):
    assert (understood(cast, typed).previews, understood(cast, typed).correction) == ([], meant)
    assert f"Did you mean “{meant}”?" in cast.gm.read("search", q=typed)
    assert understood(cast, "jane ferryman").correction == ""
