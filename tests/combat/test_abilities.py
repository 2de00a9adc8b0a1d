"""Using abilities. Mercedes rolls 1d6+2d4 +4 in Athlete, and Jane is the other player's."""

import pytest

from campaigns.log.action import acting
from characters.models import Armour, Condition, CreatureKind, Faction, HeldTally, SpecialAbility, Style, Trade, Weapon
from combat.actions import rounds
from combat.models import AbilityRequest
from tests.support.abilities import give
from tests.support.afflicting import borne
from tests.support.cast import snapshot
from tests.support.conditions import put_on
from tests.support.fighting import Battle, foe, griffon
from tests.support.passing import pass_days

TESTED = {"skill": "Athlete", "difficulty": 2}
SHOVE = {"skill": "Athlete", "opposing_skill": "Gymnast", "target": "other", "result": "apply", "condition": "Prone"}


def asked(cast):
    return cast.all(AbilityRequest).get()


def test_a_use_rolls_is_spent_and_has_its_result_in_one_undo(cast):
    ability = give(cast, cast.mercedes, uses=2, per="day", result="apply", condition="Blessed", **TESTED)
    assert "Makes Blessed · 66% · 2\xa0left" in cast.player.read("dashboard")
    before = snapshot()
    told = cast.player.do("use_ability", cast.mercedes, ability, real_dice=8)
    assert "Mercedes tests Athlete to use Trick: 12 against 12, success" in told
    assert borne(cast, "Mercedes") == ["Blessed"]
    assert "Makes Blessed · 79% · 1\xa0left" in cast.player.read("dashboard")
    cast.gm.undo()
    assert snapshot() == before


def test_a_failure_spends_the_use_and_does_nothing(cast):
    ability = give(cast, cast.mercedes, uses=1, per="day", result="apply", condition="Blessed", **TESTED)
    assert "3 to 14" in cast.player.refused("use_ability", cast.mercedes, ability, real_dice=2)
    assert "failure" in cast.player.do("use_ability", cast.mercedes, ability, real_dice=7)
    assert borne(cast, "Mercedes") == []
    assert "No uses left today" in cast.player.refused("use_ability", cast.mercedes, ability)


def test_plain_text_is_just_told(cast):
    ability = give(cast, cast.mercedes, text="A coin vanishes.")
    assert "rolls no dice" in cast.player.refused("use_ability", cast.mercedes, ability, real_dice=7)
    assert cast.player.do("use_ability", cast.mercedes, ability) == "Mercedes uses Trick. Trick: A coin vanishes."
    assert cast.other.log().endswith("Mercedes uses Trick.")


@pytest.mark.parametrize("days", [1, 180])
def test_uses_return_with_the_day(cast, days):
    ability = give(cast, cast.mercedes, uses=1, per="day")
    cast.player.do("use_ability", cast.mercedes, ability)
    pass_days(cast, days)
    cast.player.do("use_ability", cast.mercedes, ability)
    assert "No uses left" in cast.player.refused("use_ability", cast.mercedes, ability)


def test_uses_return_with_each_fight(cast):
    ability = give(cast, cast.mercedes, uses=1, per="fight")
    pirate = foe(cast, "Pirate")
    cast.player.do("use_ability", cast.mercedes, ability)
    assert "No uses left" in cast.player.refused("use_ability", cast.mercedes, ability)
    for _ in range(2):
        battle = Battle(cast, [cast.mercedes], [pirate])
        assert "1\xa0left" in cast.player.read("fight", battle)
        cast.player.do("use_ability", cast.mercedes, ability)
        battle.advance()
        assert "No uses left" in cast.player.refused("use_ability", cast.mercedes, ability)
        cast.gm.do("end_fight", battle)


def test_a_fights_start_is_not_undone_from_under_a_use(cast):
    ability = give(cast, cast.mercedes, uses=1, per="fight")
    with acting(cast.gm.member) as action:
        fight = rounds.prepare(action, "Brawl", [cast.mercedes], [cast.jane], has_map=False)
    cast.gm.do("start_fight", fight, first="party")
    start = cast.last_event
    cast.player.do("use_ability", cast.mercedes, ability)
    assert "in a fight that has not begun" in cast.gm.refused("undo", start.number)


def test_only_the_gm_gives_a_use_back(cast):
    ability = give(cast, cast.mercedes, uses=2, per="day")
    assert "has spent no use" in cast.gm.refused("give_back_use", cast.mercedes, ability)
    for _ in range(2):
        cast.player.do("use_ability", cast.mercedes, ability)
    assert cast.player.post("give_back_use", cast.mercedes, ability).status_code == 403
    cast.gm.do("give_back_use", cast.mercedes, ability)
    assert "1\xa0left" in cast.player.read("dashboard")


@pytest.mark.parametrize("values", [TESTED, SHOVE])
def test_a_player_cannot_farm_tallies(cast, values):
    squire = cast.add("Squire", is_npc=True, player=cast.player.member)
    dice = {"real_dice": 14, "target": squire}
    cast.player.do("use_ability", cast.mercedes, give(cast, cast.mercedes, **values), **dice)
    assert (cast.progress("Mercedes", "Athlete"), cast.all(HeldTally).count()) == ((3, 0), 1)
    cast.player.do("use_ability", cast.mercedes, give(cast, cast.mercedes, "Feat", uses=1, per="day", **values), **dice)
    assert (cast.progress("Mercedes", "Athlete"), cast.all(HeldTally).count()) == ((3, 1), 1)


def test_who_has_which_and_why_they_cannot_use_it(cast):
    order, sohei = cast.named(Faction, "The Order"), cast.named(Style, "Sohei")
    with acting(cast.gm.member):
        cast.mercedes.memberships.add(order)
        cast.mercedes.styles.add(sohei)
        cast.mercedes.careers.create(campaign=cast.campaign, trade=cast.named(Trade, "Thief"), years=4)
    riposte = give(cast, cast.named(Weapon, "Sword"), "Riposte", "weapon")
    give(cast, cast.named(Armour, "Plate"), "Clank", "armour")
    sheet = cast.player.read("dashboard")
    assert [name for name in ("Sweep", "Find a Fence", "Riposte", "Clank", "Vigil") if name in sheet] == [
        *("Sweep", "Find a Fence", "Riposte")
    ]
    cast.gm.do("set_track", cast.mercedes, cast.skill("Thaumaturge"), notches=1, tallies=0)
    assert "Vigil" in cast.player.read("dashboard")

    def why_not(ability):
        return cast.player.refused("use_ability", cast.mercedes, ability)

    assert "Needs Professional Combatant (Mindfulness)" in why_not(cast.named(SpecialAbility, "Second Breath"))
    assert "Not Exhausted now" in why_not(cast.named(SpecialAbility, "Vigil"))
    assert "no longer has" in why_not(cast.named(SpecialAbility, "Swoop"))
    cast.player.do("put_away", cast.mercedes, cast.mercedes.items.get())
    assert "Needs its weapon ready" in why_not(riposte)
    cast.gm.do("hurt", cast.mercedes, damage=8)
    assert "Not while unconscious" in why_not(riposte)
    assert cast.other.post("use_ability", cast.mercedes, riposte).status_code == 404


def test_a_use_on_someone_elses_character_waits_for_the_gm(cast):
    ability = give(cast, cast.mercedes, uses=1, per="day", target="anyone", result="restore", amount=3, **TESTED)
    cast.gm.do("hurt", cast.jane, damage=1)
    assert "3 to 14" in cast.player.refused("use_ability", cast.mercedes, ability, target=cast.jane, real_dice=15)
    cast.player.do("use_ability", cast.mercedes, ability, target=cast.jane, real_dice=9)
    assert cast.jane.damage == 1
    assert "Mercedes asks to use Trick on Jane" in cast.gm.read("dashboard")
    assert "Mercedes waits for the GM" in cast.player.read("dashboard")
    assert "Trick" not in cast.other.read("dashboard")

    request = asked(cast)
    assert cast.player.post("allow_ability", cast.mercedes, request).status_code == 403
    assert "13 against 12, success. Jane regains 1 health." in cast.gm.do("allow_ability", cast.mercedes, request)
    assert cast.jane.damage == 0
    assert "already been answered" in cast.gm.refused("allow_ability", cast.mercedes, request)


def test_a_request_is_replaced_refused_or_withdrawn_and_spends_nothing(cast):
    ability = give(cast, cast.mercedes, uses=1, per="day", **SHOVE)
    cast.player.do("use_ability", cast.mercedes, ability, target=cast.jane)
    first = asked(cast)
    cast.player.do("use_ability", cast.mercedes, ability, target=foe(cast, "Brill"))
    assert "already been answered" in cast.gm.refused("allow_ability", cast.mercedes, first)
    assert cast.other.post("withdraw_ability", cast.mercedes, asked(cast)).status_code == 404
    cast.gm.do("refuse_ability", cast.mercedes, asked(cast))
    assert cast.player.log().endswith("does not let Mercedes use Trick on Brill. No use is spent.")
    cast.gm.undo()
    cast.player.do("withdraw_ability", cast.mercedes, asked(cast))
    assert "1\xa0left" in cast.player.read("dashboard")


def test_a_request_is_checked_again_when_it_is_allowed(cast):
    ability = give(cast, cast.mercedes, **SHOVE)
    cast.player.do("use_ability", cast.mercedes, ability, target=cast.jane)
    cast.gm.do("hurt", cast.mercedes, damage=8)
    assert "Not while unconscious" in cast.gm.read("dashboard")
    assert "unconscious" in cast.gm.refused("allow_ability", cast.mercedes, asked(cast))
    cast.gm.do("delete_ability", ability)
    assert not cast.all(AbilityRequest).exists()


def test_damage_in_a_fight_lands_as_a_blow_does(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Pirate", armour="Plate"), griffon(cast)])
    battle.engage("Mercedes Pirate")
    ability = give(cast, cast.mercedes, target="other", result="damage", amount=4)
    cast.gm.do("use_ability", cast.mercedes, ability, target=cast.character("Pirate"))
    assert (cast.body("Pirate").state, battle["Mercedes"].dealt) == ("unconscious", 4)
    assert not battle.fight.engagements.exists()
    assert "Mercedes uses Trick on Pirate" in cast.other.read("fight", battle)
    cast.gm.do("use_ability", cast.mercedes, ability, target=cast.character("Griffon"))
    assert [damage for *_, damage in cast.character("Griffon").dents] == [4]


def test_the_constabularys_stance_stops_a_blow_at_unconscious(cast):
    with acting(cast.gm.member):
        cast.mercedes.styles.add(cast.named(Style, "Arein Constabulary"))
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Pirate", max_injuries=1)])
    battle.engage("Mercedes Pirate")
    cast.player.do("use_ability", cast.mercedes, cast.named(SpecialAbility, "Subdue"))
    assert borne(cast, "Mercedes") == ["Subduing"]
    assert "Already Subduing" in cast.player.read("dashboard")
    battle.roll("Mercedes", 13)
    assert cast.body("Pirate").state == "unconscious"
    cast.player.do("use_ability", cast.mercedes, cast.named(SpecialAbility, "Stop Subduing"))
    assert borne(cast, "Mercedes") == []


def test_a_player_picks_only_among_those_they_know_or_see(cast):
    ability = give(cast, cast.mercedes, **SHOVE)
    masked = foe(cast, "zzvesk", hidden=True, alias="Masked man")
    lurker = foe(cast, "zzlurker", hidden=True, alias="zzshadow")
    assert "Pick again" in cast.player.refused("use_ability", cast.mercedes, ability, target=masked)
    battle = Battle(cast, [cast.mercedes], [masked, lurker])
    cast.gm.do("rule_fighter", battle, battle["zzlurker"], hidden="true")
    before = cast.player.log()
    panel = cast.player.read("ability_panel", cast.mercedes, ability)
    assert "Masked man" in panel
    assert "%</small>" not in panel
    assert "%</small>" in cast.gm.read("ability_panel", cast.mercedes, ability)
    for nobody in (lurker, cast.mercedes):
        assert "Pick again" in cast.player.refused("use_ability", cast.mercedes, ability, target=nobody)

    cast.player.do("use_ability", cast.mercedes, ability, target=masked, real_dice=13)
    waiting = cast.player.read("fight", battle)
    assert "Trick on Masked man" in waiting
    assert "Mercedes asks to use Trick on zzvesk" in cast.gm.read("fight", battle)
    cast.gm.do("allow_ability", cast.mercedes, asked(cast))
    assert borne(cast, "zzvesk") == ["Prone"]
    seen = panel + cast.player.log().removeprefix(before)
    assert [secret for secret in ("zzvesk", "zzlurker", "zzshadow") if secret in seen] == []
    assert "zzvesk" not in waiting


@pytest.mark.parametrize("is_hidden", [True, False])
def test_players_never_hear_what_a_creatures_ability_is(cast, is_hidden):
    beast = griffon(cast)
    if not is_hidden:
        cast.gm.do("reveal", beast, reveal="1")
    preen = give(cast, cast.named(CreatureKind, "Griffon"), "Preen", "creature", text="zztext", **TESTED)
    battle = Battle(cast, [cast.mercedes], [beast])
    cast.gm.do("use_ability", beast, cast.named(SpecialAbility, "Swoop"), target=cast.mercedes, rival_dice=2)
    cast.gm.do("use_ability", beast, preen, real_dice=12)
    assert borne(cast, "Mercedes") == ["Prone"]
    assert "Griffon uses an ability on Mercedes." in cast.player.log()
    seen = cast.player.log() + cast.player.read("fight", battle) + cast.tv.read("tv")
    assert [secret for secret in ("Swoop", "Preen", "zztext", "tests Athlete") if secret in seen] == []
    assert "Swoop" in cast.gm.read("fight", battle, fighter=battle["Griffon"].pk)
    assert "Swoop" in cast.gm.read("about", "character", beast)


def test_an_attack_from_hiding_shows_the_attacker(cast):
    battle = Battle(cast, [cast.mercedes], [griffon(cast)])
    cast.gm.do("rule_fighter", battle, battle["Griffon"], hidden="true")
    cast.gm.do("use_ability", cast.character("Griffon"), cast.named(SpecialAbility, "Swoop"), target=cast.mercedes)
    assert not battle["Griffon"].hidden


def test_only_its_user_hears_of_a_secret_faiths_miracle(cast):
    with acting(cast.gm.member):
        cult = Faction.objects.create(campaign=cast.campaign, name="zzcult", kind="faith", secret=True)
        cast.mercedes.memberships.add(cult)
    cast.gm.do("set_track", cast.mercedes, cast.skill("Thaumaturge"), notches=1, tallies=0)
    rite = give(cast, cult, "zzrite", "faith", text="zztext", **TESTED)
    assert "zzrite" in cast.player.do("use_ability", cast.mercedes, rite, real_dice=9)
    assert "zz" not in cast.other.log()


def test_to_its_player_a_secret_condition_is_like_no_result(cast):
    plain = give(cast, cast.mercedes, text="A chill.")
    cursing = give(cast, cast.mercedes, "Treat", text="A chill.", result="apply", condition="Cursed")
    lifting = give(cast, cast.mercedes, "Tread", text="A chill.", result="remove", condition="Cursed")
    for ability in (plain, lifting, cursing, lifting):
        assert cast.player.do("use_ability", cast.mercedes, ability) == f"Mercedes uses {ability}. {ability}: A chill."
    assert "Mercedes is no longer Cursed" in cast.gm.log()
    assert "Cursed" not in cast.player.read("dashboard") + cast.player.read("ability_panel", cast.mercedes, cursing)
    assert cast.named(Condition, "Cursed").secret


@pytest.mark.parametrize(("had", "left"), [({"lasts": "days", "length": 10}, "days"), ({"lasts": "roll"}, "rounds")])
def test_an_ability_lengthens_a_condition_but_never_shortens_it(cast, had, left):
    put_on(cast, "Prone", cast.jane, **had)
    cast.gm.do("use_ability", cast.jane, give(cast, cast.jane, result="apply", condition="Prone"))
    assert [applied.lasts for applied in cast.jane.condition_list] == [left]


def test_a_secret_stance_does_not_show_on_its_players_buttons(cast):
    give(cast, cast.mercedes, result="apply", condition="Subduing")
    give(cast, cast.mercedes, "Treat", result="remove", condition="Subduing")
    put_on(cast, "Subduing", cast.mercedes, secrecy="secret")
    sheet = cast.player.read("dashboard")
    assert "Already Subduing" not in sheet
    assert "Not Subduing now" in sheet


def test_each_box_of_real_dice_is_one_persons_whoever_rolls(cast):
    pirate = foe(cast, "Pirate")
    theirs, hers = give(cast, pirate, **SHOVE), give(cast, cast.mercedes, **SHOVE)
    assert "Pirate does not roll" in cast.gm.refused("use_ability", pirate, theirs, target=cast.jane, real_dice=6)
    assert "Only Mercedes rolls" in cast.gm.refused("use_ability", cast.mercedes, hers, target=pirate, rival_dice=4)
    assert "not 99" in cast.gm.refused("use_ability", pirate, theirs, target=cast.jane, rival_dice=99)
    cast.gm.do("use_ability", pirate, theirs, target=cast.jane, rival_dice=3)
    roll = cast.last_event.lines.get(kind="roll").roll
    assert (roll.who, roll.dice_total) == ("Jane", 3)


def test_the_ledger_tells_a_result_before_its_rolls_and_marks_a_secret_one(cast):
    ability = give(cast, cast.mercedes, **SHOVE | {"condition": "Cursed"})
    cast.gm.do("use_ability", cast.mercedes, ability, target=cast.jane, real_dice=14, rival_dice=2)
    latest = cast.gm.get("downtime").text.split('id="ledger-latest"')[1]
    assert latest.index("Secret") < latest.index("Jane is Cursed") < latest.index("Mercedes tests")


def test_targets_are_drawn_as_the_fight_draws_them(cast):
    ability = give(cast, cast.mercedes, **SHOVE)
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Pirate"), foe(cast, "Lurker")])
    cast.gm.do("rule_fighter", battle, battle["Lurker"], hidden="true")
    cast.gm.do("hurt_fighter", battle, battle["Pirate"], damage=4)
    for seat, foes, hidden in ((cast.gm, 2, 1), (cast.player, 1, 0)):
        panel = seat.get("ability_panel", cast.mercedes, ability).text
        assert [panel.count(mark) for mark in ("hue-foe", ">unconscious<", ">hidden<")] == [foes, 1, hidden]
