"""Opposed tests, through their pages."""

import pytest

from campaigns.log.action import acting
from characters.models import Call, Character, HeldTally, Injury
from rulebook.health import State
from tests.support.crawling import visit
from tests.support.threads import add_thread
from threads.models import Thread

SWORD = "Combatant (Strength)"


@pytest.fixture
def guard(cast):
    """An Expert, whose DV is 15."""
    return cast.add("Zorvath", {"Wrangler": 6}, is_npc=True, alias="Masked officer")


def against(cast, who, skill, opponent, opposing_skill, **values):
    skills = {"skill": cast.skill(skill), "opposing_skill": cast.skill(opposing_skill)}
    return {"who": who, "opponent": opponent, "how": "open", **skills, **values}


def sneak(cast, guard, **values):
    """Jane has 1d6+2d4 +5."""
    return against(cast, cast.jane, "Footpad", guard, "Wrangler", **values)


def duel(cast, **values):
    """Mercedes has 1d6+2d4 +4."""
    return against(cast, cast.jane, "Footpad", cast.mercedes, SWORD, **values)


def call_of(cast, character):
    return cast.all(Call).get(character=character)


def hide(cast, character, **values):
    with acting(cast.gm.member):
        cast.all(Character).filter(pk=character.pk).update(hidden=True, **values)


def test_the_panel_gives_exact_odds(cast, guard):
    query = {name: getattr(value, "pk", value) for name, value in sneak(cast, guard, minor=-1).items()}
    panel = " ".join(cast.gm.read("opposed_panel", **query).split())
    assert "Jane rolls 1d6+2d4 +5, and needs 14" in panel
    assert "<b>50%</b>" in panel


def test_the_panel_lists_the_people_of_the_scene_first(demo):
    panel = demo.gm.read("opposed_panel", who=demo.jane.pk)
    here, elsewhere = panel.split('id="opponents-elsewhere"')
    assert "Mother Brill" in here
    assert "Captain Vesk" in here
    assert "Mercedes" in elsewhere


def test_a_player_rolls_against_the_opponents_rank_and_wins_on_it(cast, guard):
    told = cast.gm.do("opposed_test", **sneak(cast, guard, purpose="To get in", real_dice=10))
    assert told == "Jane tests Footpad against Zorvath's Wrangler to get in: 15 against 15, success."
    assert told in cast.player.log()


def test_the_player_rolls_even_if_an_npc_tries_and_its_hindrance_helps_them(cast, guard):
    told = cast.gm.do("opposed_test", **against(cast, guard, "Wrangler", cast.jane, "Footpad", major=1, real_dice=7))
    assert told == "Zorvath tries Wrangler. Jane opposes with Footpad: 12 against 12, and wins."


def test_a_retainer_rolls_as_a_players_own(demo):
    hireling = demo.all(Character).active().filter(service__isnull=False).first()
    demo.gm.do(
        "opposed_test", **against(demo, demo.character("Mother Brill"), "Orator", hireling, "Sailor", how="call")
    )
    assert demo.all(Call).get(rival__isnull=False).character == hireling


@pytest.mark.parametrize(
    ("minor", "ending"), [(0, "13 against 13 (⚖ the opponent wins ties), failure"), (-1, "success")]
)
def test_where_both_roll_the_one_who_tries_needs_more(cast, minor, ending):
    assert cast.gm.do("opposed_test", **duel(cast, real_dice=8, rival_dice=9, minor=minor)).endswith(f"{ending}.")


def test_the_gms_number_stands_in_for_the_opponents_roll(cast):
    told = cast.gm.do("opposed_test", **duel(cast, set_dv=10, real_dice=5))
    assert told == f"Jane tests Footpad against Mercedes's {SWORD}: 10 against 10 (the GM's DV), success."


def test_each_side_that_rolls_earns_its_own_tally(cast):
    cast.gm.do("opposed_test", **duel(cast, real_dice=3, rival_dice=14))
    assert cast.progress("Jane", "Footpad") == (3, 1)
    assert cast.progress("Mercedes", SWORD) == (4, 0)


def test_what_cannot_be_is_refused(cast, guard):
    assert "can show 3 to 14, not 15" in cast.gm.refused("opposed_test", **duel(cast, rival_dice=15))
    assert "Only Jane rolls" in cast.gm.refused("opposed_test", **sneak(cast, guard, rival_dice=9))
    assert "for rolling now" in cast.gm.refused("opposed_test", **duel(cast, how="call", real_dice=9))
    assert "no longer there" in cast.gm.refused("opposed_test", **sneak(cast, cast.jane))


@pytest.mark.parametrize("jane_first", [True, False])
def test_two_players_roll_once_each_in_either_order(cast, jane_first):
    cast.gm.do("opposed_test", **duel(cast, how="call", minor=1))
    turns = [(cast.other, cast.jane, 10), (cast.player, cast.mercedes, 9)]
    (first, early, early_dice), (second, late, late_dice) = turns if jane_first else reversed(turns)
    answered = call_of(cast, early)
    assert second.post("answer", early, answered).status_code == 404
    assert "still to come" in first.do("answer", early, answered, real_dice=early_dice)
    assert "already been answered" in first.refused("answer", early, answered)
    assert f"needs <b>{14 if jane_first else 15}</b>" in second.read("dashboard")
    second.do("answer", late, call_of(cast, late), real_dice=late_dice)
    assert "14 against 13, success" in cast.other.log()
    assert "<h2>Success</h2>" in cast.other.read("dashboard")
    assert "<h2>Mercedes loses</h2>" in cast.player.read("dashboard")
    assert not cast.all(Call).exists()


def test_the_gm_answers_for_either_and_an_early_critical_counts_once(cast):
    cast.gm.do("opposed_test", **duel(cast, how="call"))
    cast.gm.do("answer", cast.mercedes, call_of(cast, cast.mercedes), real_dice=14)
    early = cast.last_event
    assert "10 against 18, failure" in cast.gm.do("answer", cast.jane, call_of(cast, cast.jane), real_dice=5)
    assert cast.progress("Mercedes", SWORD) == (4, 0)
    assert "in the way" in cast.gm.refused("undo", early.number)
    cast.gm.undo()
    assert call_of(cast, cast.jane).rival_dice == 14


@pytest.mark.parametrize("route", ["withdraw", "retire", "delete_character"])
def test_nobody_waits_for_a_roll_that_will_not_come(cast, route):
    cast.gm.do("opposed_test", **duel(cast, how="call"))
    call = [call_of(cast, cast.mercedes)] if route == "withdraw" else []
    cast.gm.do(route, cast.mercedes, *call)
    assert not cast.all(Call).exists()


@pytest.mark.parametrize(("alias", "known_as"), [("Masked officer", "masked officer"), ("", "someone")])
@pytest.mark.parametrize("guard_tries", [False, True])
def test_a_hidden_opponent_stays_hidden(cast, guard, alias, known_as, guard_tries):
    tv = cast.tv
    hide(cast, guard, alias=alias)
    before = cast.other.log()
    test = against(cast, guard, "Wrangler", cast.jane, "Footpad") if guard_tries else sneak(cast, guard)
    assert "Zorvath" in cast.gm.do("opposed_test", **test | {"how": "call", "purpose": "To get in"})
    assert "needs 15" in cast.gm.read("dashboard")
    [waiting] = cast.other.read("dashboard").split('id="waiting"')[1].split("</section>")[:1]
    cast.other.do("answer", cast.jane, call_of(cast, cast.jane), real_dice=9)
    [result] = cast.other.read("dashboard").split('class="own-moment')[1].split("</section>")[:1]
    news = tv.read("tv").split('class="tv-news"')[1].split("</section>")[0]
    cast.gm.undo()
    for shown in (waiting, result, news, cast.other.log().removeprefix(before)):
        assert known_as in shown.lower()
        for secret in ("Zorvath", "Wrangler", "Expert", "against 15", "needs", "%"):
            assert secret not in shown


def test_an_opponent_who_is_hidden_later_leaves_the_call(cast, guard):
    cast.gm.do("opposed_test", **sneak(cast, guard, how="call"))
    assert "Zorvath" in cast.other.read("gear")
    hide(cast, guard)
    assert "Zorvath" not in cast.other.read("gear")


def test_a_hidden_npcs_own_roll_reaches_no_player(cast, guard):
    hide(cast, guard)
    cook = cast.add("Cook", is_npc=True)
    cast.gm.do("opposed_test", **against(cast, cook, "Footpad", guard, "Wrangler", real_dice=2, rival_dice=17))
    assert cast.player.log().endswith("Cook tests Footpad against Masked officer: 5, failure.")
    assert "opposes" not in cast.player.log()


def test_a_secret_test_holds_its_tally_and_never_names_the_opponent(cast, guard):
    before = cast.other.log()
    cast.gm.do("opposed_test", **sneak(cast, guard, how="secret", purpose="To get in", real_dice=14))
    assert cast.other.log() == before
    cast.gm.do("grant_tally", cast.jane, cast.all(HeldTally).get())
    assert "Revealed: Jane tests Footpad against someone: 19, success, on a critical." in cast.other.log()


def test_a_track_follows_whoever_tries(cast, guard):
    with acting(cast.gm.member):
        hunt = Thread.objects.create(campaign=cast.campaign, name="Hunt", opened_on=0, steps=6, filled=3)
    tie = {"thread": hunt, "on_success": 2, "on_failure": -1}
    cast.gm.do("opposed_test", **against(cast, guard, "Wrangler", cast.jane, "Footpad", real_dice=10, **tie))
    assert cast.all(Thread).get().filled == 2
    cast.gm.do("opposed_test", **duel(cast, how="call", **tie))
    cast.other.do("answer", cast.jane, call_of(cast, cast.jane), real_dice=12)
    assert cast.all(Thread).get().filled == 2
    cast.player.do("answer", cast.mercedes, call_of(cast, cast.mercedes), real_dice=5)
    assert cast.all(Thread).get().filled == 4


def test_a_command_says_what_it_is_for_and_whom_it_is_against(cast, guard):
    search = cast.url("search")
    form = visit(cast.gm, f"{search}?q=ask jane footpad expert to get past Zorvath").forms[0]
    cast.gm.send(form.url, form.values)
    assert call_of(cast, cast.jane).purpose == "to get past Zorvath"
    offered = cast.gm.read("search", q="secret jane footpad vs zor wrangler to get in")
    skill = cast.skill("Wrangler")
    assert f"opponent={guard.pk}&amp;opposing_skill={skill.pk}&amp;purpose=to+get+in&amp;how=secret" in offered


@pytest.mark.parametrize("ending", ["in secret", "secretly", "secret"])
def test_a_command_that_ends_in_secret_is_secret(cast, ending):
    form = visit(cast.gm, f"{cast.url('search')}?q=jane footpad expert to spot the tail {ending}").forms[0]
    assert (form.values["how"], form.values["purpose"]) == (["secret"], ["to spot the tail"])


@pytest.mark.parametrize("purpose", ["to keep the secret", "to learn the duke's secret", "to find a secret door"])
def test_a_purpose_may_speak_of_a_secret(cast, purpose):
    form = visit(cast.gm, f"{cast.url('search')}?q=jane footpad expert {purpose}").forms[0]
    assert (form.values["how"], form.values["purpose"]) == (["open"], [purpose])


@pytest.mark.parametrize("how", ["open", "call", "secret"])
def test_the_gm_is_told_whether_players_heard_of_a_test_against_someone_hidden(cast, guard, how):
    hide(cast, guard)
    cast.gm.do("opposed_test", **sneak(cast, guard, how=how, real_dice="" if how == "call" else 8))
    log = cast.gm.read("log")
    ledger = cast.gm.get("dashboard").text.partition('id="ledger-latest"')[2].partition("</footer>")[0]
    assert ("GM only" in log) == (how == "secret")
    assert ("is-secret" in ledger) == (how == "secret")
    assert ("Players told in part" in log) == (how != "secret")
    assert ("Players told in part" in ledger) == (how == "open")
    assert "told in part" not in cast.other.read("log")


@pytest.mark.parametrize(("dice", "headline"), [(12, "Jane wins"), (4, "Jane loses")])
def test_the_card_of_whoever_opposes_names_them_in_its_verdict(cast, guard, dice, headline):
    test = against(cast, guard, "Wrangler", cast.jane, "Footpad", purpose="To spot the thief", real_dice=dice)
    cast.gm.do("opposed_test", **test)
    assert f"<h2>{headline}</h2>" in cast.other.read("dashboard")
    assert headline in cast.tv.read("tv")


def test_a_call_that_is_tied_to_a_secret_thread_reaches_the_phone_without_it(cast, guard):
    hunt = add_thread(cast, "Zugzwang", steps=6)
    cast.gm.do("opposed_test", **sneak(cast, guard, how="call", thread=hunt, on_success=1, on_failure=0))
    assert "Zugzwang" in cast.gm.read("dashboard").partition('id="needs-you"')[2].partition("</section>")[0]
    for route in ("gear", "log"):
        phone = cast.other.read(route)
        assert "Zorvath" in phone
        assert "Zugzwang" not in phone


def test_a_call_goes_with_an_opponent_who_is_deleted(cast, guard):
    cast.gm.do("opposed_test", **sneak(cast, guard, how="call"))
    cast.gm.do("delete_character", guard)
    assert not cast.all(Call).exists()
    cast.gm.undo()
    assert "15 against 15" in cast.other.do("answer", cast.jane, call_of(cast, cast.jane), real_dice=10)


def test_a_call_can_be_answered_after_its_opponent_has_died(cast, guard):
    cast.gm.do("opposed_test", **sneak(cast, guard, how="call"))
    with acting(cast.gm.member):
        for _ in range(guard.max_injuries + 1):
            Injury.objects.create(campaign=cast.campaign, character=guard, taken_on=0, heals_on=30)
    assert cast.character("Zorvath").state is State.DEAD
    assert "Footpad" in cast.other.read("dashboard").partition('id="waiting"')[2]
    assert "success" in cast.other.do("answer", cast.jane, call_of(cast, cast.jane), real_dice=10)


def test_withdrawing_after_the_first_roll_tells_both_players(cast):
    cast.gm.do("opposed_test", **duel(cast, how="call"))
    cast.other.do("answer", cast.jane, call_of(cast, cast.jane), real_dice=12)
    cast.gm.do("withdraw", cast.mercedes, call_of(cast, cast.mercedes))
    assert not cast.all(Call).exists()
    assert "The GM withdraws" in cast.other.log()
    assert "The GM withdraws" in cast.player.log()
