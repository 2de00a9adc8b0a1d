from collections import Counter

import pytest

from campaigns.action import acting
from characters.actions import retainers
from characters.models import Character, Retainer
from cities.models import Neighborhood
from tests.fighting import Battle, foe
from tests.passing import pass_days, preview
from tests.test_people import edited


def search(table, kind, days, skill="Sailor"):
    return {"search": kind, "days": days, "descriptor": "mental", "skill": table.skill(skill)}


def hire(table, *skills):
    with acting(table.gm.member) as action:
        character = retainers.bring(action, table.mercedes, Counter(map(table.skill, skills)), is_follower=False)
        retainers.hire(action, table.mercedes, [character.service])
    return character


@pytest.mark.parametrize(
    ("kind", "days", "count"),
    [
        ("anyone", 2, 4),
        ("descriptor", 5, 4),
        ("skill", 7, 4),
        ("professional_descriptor", 14, 3),
        ("professional_skill", 14, 2),
    ],
)
def test_each_search_brings_the_number_that_was_shown(table, kind, days, count):
    table.gm.do("set_track", table.mercedes, table.skill("Caravanner"), notches=3, tallies=0)
    assert f"{count} applicants" in table.player.read("search_panel", table.mercedes, search=kind, days=days)
    table.gm.do("plan_search", table.mercedes, **search(table, kind, days))
    pass_days(table, days)
    found = table.all(Character).filter(status="applicant").whole()
    assert len(found) == count
    for one in found:
        assert any(
            kind == "anyone" or (track.skill.name == "Sailor" if "skill" in kind else track.skill.mental)
            for track in one.track_list
        )
        assert one.name in table.player.read("retainers")
        assert one.name not in table.other.read("retainers") + table.other.read("people")


def test_searches_that_cannot_work_are_refused(table):
    assert "Apprentice Caravanner" in table.gm.refused(
        "plan_search", table.mercedes, **search(table, "professional_skill", 14)
    )
    assert "3 days for each find" in table.gm.refused("plan_search", table.mercedes, **search(table, "skill", 2))
    assert "fewer days" in table.gm.refused("plan_search", table.mercedes, **search(table, "anyone", 61))


def test_hiring_clears_the_rest_away_and_wages_fall_due_every_30_days(table):
    table.gm.do("plan_search", table.mercedes, **search(table, "anyone", 4))
    pass_days(table, 4)
    table.player.do("hire", table.mercedes, hire=list(table.all(Retainer))[:2])
    assert table.all(Character).filter(is_npc=True).count() == 2
    assert "due their pay" in table.player.read("calendar", day=34)
    pass_days(table, None)
    assert (table.today, table.mercedes.purse) == (34, 90)
    table.gm.do("change_setting", "upkeep", value=7)
    pass_days(table, 30)
    assert table.mercedes.purse == 70


@pytest.mark.parametrize(("answer", "expected"), [("owe", [(10, 11)]), ("dismiss", []), ("jane", [(0, 9)])])
def test_when_the_employer_cannot_pay_the_preview_asks(table, answer, expected):
    hire(table, "Sailor", "Sailor", "Hunter")
    table.gm.do("money", table.mercedes, amount="98", way="pay")
    assert "Mercedes must pay 5b for wages and upkeep" in preview(table, 60).html
    pass_days(table, 60, answer, str(table.jane.pk))
    assert [(one.owed, one.morale(table.campaign.rules.house)) for one in table.all(Retainer)] == expected
    assert table.jane.purse == (40 if answer == "jane" else 50)


def test_the_follower_roll_comes_up_by_itself_after_a_week_running_in_a_city(table):
    def go(days, **where):
        table.gm.do("travel", who=[table.mercedes], days=0, **where)
        pass_days(table, days)

    dockside = table.named(Neighborhood, "Dockside")
    table.gm.do("set_track", table.mercedes, table.skill("Leader"), notches=1, tallies=2)  # Insight gives a second.
    go(6, neighborhood=dockside)
    go(1, elsewhere="The marsh")
    go(6, neighborhood=dockside)
    assert "waits for a week" in table.player.refused("roll_followers", table.mercedes, 1)
    pass_days(table, 1)
    assert all("Mercedes: follower roll" in someone.read("table") for someone in (table.gm, table.player))
    table.player.do("roll_followers", table.mercedes, 1, real_dice=3)
    assert "already been made" in table.gm.refused("roll_followers", table.mercedes, 1)
    assert "keeps the 3" in table.player.do("roll_followers", table.mercedes, 2, real_dice=2)
    house = table.campaign.rules.house
    assert [(one.cost(house).value, one.morale(house)) for one in table.all(Retainer)] == [(2, 10)] * 3
    assert "follower roll</strong>" not in table.gm.read("table")


def test_retainers_follow_their_employer_to_another_player_and_leave_when_dismissed(table):
    porter = hire(table, "Sailor")
    assert porter.name in table.player.read("table")
    table.gm.do("save_character", table.mercedes, **edited(table, table.mercedes, player=table.other.member))
    assert (table.player.get("sheet", porter).status_code, table.other.get("sheet", porter).status_code) == (404, 200)
    table.other.do("dismiss_retainer", porter.service)
    assert table.other.get("sheet", porter).status_code == 404


def test_morale_in_a_fight(table):
    porter = hire(table, "Sailor")
    battle = Battle(table, [porter], [foe(table, "Ox")], **{porter.name: (0, 0), "Ox": (3, 0)})
    own = battle[porter.name]
    assert "untrained, and entering a fight" in table.player.read("table")
    assert "morale check first" in table.player.refused("engage", battle, own, foe=battle["Ox"])
    assert "9 against 9, and holds" in table.player.do("check_morale", battle, own, real_dice=9)
    table.player.do("engage", battle, own, foe=battle["Ox"])
    battle.advance(2)
    assert "an injury" in table.player.do("roll_clash", *battle.clash("Ox"), real_dice=2)
    assert "refuses to fight" in table.player.do("check_morale", battle, own, real_dice=8)
    assert battle.field.links() == []
    assert "already been made" in table.player.refused("check_morale", battle, own)
    battle.advance()
    assert "trying again" in table.player.read("fight", battle)
    assert "morale improves to 8" in table.gm.do("end_fight", battle)


@pytest.mark.parametrize("heir", [False, True])
def test_the_dead_pay_no_wages(table, heir):
    hire(table, "Sailor")
    table.gm.do("hurt", table.mercedes, damage=99)
    pass_days(table, 60, str(table.jane.pk) if heir else "dismiss")
    assert (table.mercedes.purse, table.jane.purse) == (100, 44 if heir else 50)
    assert [one.character.player for one in table.all(Retainer)] == [table.other.member] * heir


def test_dead_retainers_are_due_nothing(table):
    table.gm.do("hurt", hire(table, "Sailor"), damage=99)
    assert "due their pay" not in table.gm.read("table")


def test_arrears_are_on_show_until_paid_and_named_on_dismissal(table):
    porter = hire(table, "Sailor")
    table.gm.do("money", table.mercedes, amount="100", way="pay")
    pass_days(table, 30, "owe")
    assert "owes 3b in wages" in table.gm.read("table")
    assert "who is still owed 3b" in table.player.do("dismiss_retainer", porter.service)


def test_retainers_travel_with_their_employer_and_their_wages_count_in_the_plan(table):
    porter = hire(table, "Sailor")
    table.gm.do("travel", who=[table.mercedes], days=60, neighborhood=table.named(Neighborhood, "Dockside"))
    assert table.character(porter.name).whereabouts.words == "on the road to Dockside, Saltmarket"
    table.gm.do("train", who=[table.mercedes], skill=table.skill("Sailor"), fee="95")
    assert "will be 1b short" in table.player.read("downtime")
