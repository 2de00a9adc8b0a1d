import pytest

from characters.models import Character, Retainer
from cities.models import Neighborhood
from tests.support.building import edited
from tests.support.fighting import Battle, foe
from tests.support.hiring import hire, search
from tests.support.passing import pass_days, preview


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
def test_each_search_brings_the_number_that_was_shown(cast, kind, days, count):
    cast.gm.do("set_track", cast.mercedes, cast.skill("Caravanner"), notches=3, tallies=0)
    assert f"{count} applicants" in cast.player.read("search_panel", cast.mercedes, search=kind, days=days)
    cast.gm.do("plan_search", cast.mercedes, **search(cast, kind, days))
    pass_days(cast, days)
    found = cast.all(Character).filter(status="applicant").with_stats()
    assert len(found) == count
    for applicant in found:
        skills = [track.skill for track in applicant.track_list]
        assert skills
        if "skill" in kind:
            assert cast.skill("Sailor") in skills
        elif kind != "anyone":
            assert any(skill.mental for skill in skills)
        assert applicant.name in cast.player.read("retainers")
        assert applicant.name not in cast.other.read("retainers") + cast.other.read("people")


def test_searches_that_cannot_work_are_refused(cast):
    assert "Apprentice Caravanner" in cast.gm.refused(
        "plan_search", cast.mercedes, **search(cast, "professional_skill", 14)
    )
    assert "3 days for each find" in cast.gm.refused("plan_search", cast.mercedes, **search(cast, "skill", 2))
    assert "fewer days" in cast.gm.refused("plan_search", cast.mercedes, **search(cast, "anyone", 61))


def test_hiring_clears_the_rest_away_and_wages_fall_due_every_30_days(cast):
    cast.gm.do("plan_search", cast.mercedes, **search(cast, "anyone", 4))
    pass_days(cast, 4)
    cast.player.do("hire", cast.mercedes, hire=list(cast.all(Retainer))[:2])
    assert cast.all(Character).filter(is_npc=True).count() == 2
    assert "due their pay" in cast.player.read("calendar", day=34)
    pass_days(cast, None)
    assert (cast.today, cast.mercedes.purse) == (34, 90)
    cast.gm.do("change_setting", "upkeep", value=7)
    pass_days(cast, 30)
    assert cast.mercedes.purse == 70


@pytest.mark.parametrize(("answer", "expected"), [("owe", [(10, 11)]), ("dismiss", []), ("jane", [(0, 9)])])
def test_when_the_employer_cannot_pay_the_preview_asks(cast, answer, expected):
    hire(cast, "Sailor", "Sailor", "Hunter")
    cast.gm.do("money", cast.mercedes, amount="98", way="pay")
    assert "Mercedes must pay 5b for wages and upkeep" in preview(cast, 60).html
    pass_days(cast, 60, answer, str(cast.jane.pk))
    assert [(retainer.owed, retainer.morale(cast.campaign.rules.house)) for retainer in cast.all(Retainer)] == expected
    assert cast.jane.purse == (40 if answer == "jane" else 50)


def test_the_follower_roll_comes_up_by_itself_after_a_week_running_in_a_city(cast):
    def go(days, **where):
        cast.gm.do("travel", who=[cast.mercedes], days=0, **where)
        pass_days(cast, days)

    dockside = cast.named(Neighborhood, "Dockside")
    cast.gm.do("set_track", cast.mercedes, cast.skill("Leader"), notches=1, tallies=2)  # Insight gives a second.
    go(6, neighborhood=dockside)
    go(1, elsewhere="The marsh")
    go(6, neighborhood=dockside)
    assert "waits for a week" in cast.player.refused("roll_followers", cast.mercedes, 1)
    pass_days(cast, 1)
    assert all("Mercedes: follower roll" in someone.read("dashboard") for someone in (cast.gm, cast.player))
    cast.player.do("roll_followers", cast.mercedes, 1, real_dice=3)
    assert [(line.roll.who, line.roll.total) for line in cast.last_event.lines.all() if line.roll] == [("Mercedes", 3)]
    assert "already been made" in cast.gm.refused("roll_followers", cast.mercedes, 1)
    assert "keeps the 3" in cast.player.do("roll_followers", cast.mercedes, 2, real_dice=2)
    house = cast.campaign.rules.house
    assert [(retainer.cost(house).value, retainer.morale(house)) for retainer in cast.all(Retainer)] == [(2, 10)] * 3
    assert "follower roll</strong>" not in cast.gm.read("dashboard")


def test_retainers_follow_their_employer_to_another_player_and_leave_when_dismissed(cast):
    porter = hire(cast, "Sailor")
    assert porter.name in cast.player.read("dashboard")
    cast.gm.do("save_character", cast.mercedes, **edited(cast, cast.mercedes, player=cast.other.member))
    assert (cast.player.get("sheet", porter).status_code, cast.other.get("sheet", porter).status_code) == (404, 200)
    cast.other.do("dismiss_retainer", porter.service)
    assert cast.other.get("sheet", porter).status_code == 404


def test_morale_in_a_fight(cast):
    porter = hire(cast, "Sailor")
    battle = Battle(cast, [porter], [foe(cast, "Ox")], **{porter.name: (0, 0), "Ox": (3, 0)})
    own = battle[porter.name]
    assert "untrained, and entering a fight" in cast.player.read("dashboard")
    assert "morale check first" in cast.player.refused("engage", battle, own, foe=battle["Ox"])
    assert "9 against 9, and holds" in cast.player.do("check_morale", battle, own, real_dice=9)
    cast.player.do("engage", battle, own, foe=battle["Ox"])
    battle.advance(2)
    assert "an injury" in cast.player.do("roll_clash", *battle.clash("Ox"), real_dice=2)
    assert "refuses to fight" in cast.player.do("check_morale", battle, own, real_dice=8)
    assert battle.state.links() == []
    assert "already been made" in cast.player.refused("check_morale", battle, own)
    battle.advance()
    assert "trying again" in cast.player.read("fight", battle)
    assert "morale improves to 8" in cast.gm.do("end_fight", battle)


@pytest.mark.parametrize("heir", [False, True])
def test_the_dead_pay_no_wages(cast, heir):
    hire(cast, "Sailor")
    cast.gm.do("hurt", cast.mercedes, damage=99)
    pass_days(cast, 60, str(cast.jane.pk) if heir else "dismiss")
    assert (cast.mercedes.purse, cast.jane.purse) == (100, 44 if heir else 50)
    assert [retainer.character.player for retainer in cast.all(Retainer)] == [cast.other.member] * heir


def test_dead_retainers_are_due_nothing(cast):
    cast.gm.do("hurt", hire(cast, "Sailor"), damage=99)
    assert "due their pay" not in cast.gm.read("dashboard")


def test_arrears_are_on_show_until_paid_and_named_on_dismissal(cast):
    porter = hire(cast, "Sailor")
    cast.gm.do("money", cast.mercedes, amount="100", way="pay")
    pass_days(cast, 30, "owe")
    assert "owes 3b in wages" in cast.gm.read("dashboard")
    assert "who is still owed 3b" in cast.player.do("dismiss_retainer", porter.service)


def test_retainers_travel_with_their_employer_and_their_wages_count_in_the_plan(cast):
    porter = hire(cast, "Sailor")
    cast.gm.do("travel", who=[cast.mercedes], days=60, neighborhood=cast.named(Neighborhood, "Dockside"))
    assert cast.character(porter.name).whereabouts.words == "on the road to Dockside, Saltmarket"
    cast.gm.do("train", who=[cast.mercedes], skill=cast.skill("Sailor"), fee="95")
    assert "will be 1b short" in cast.player.read("downtime")
