"""NPCs who enter someone's service, change it or leave it."""

import pytest

from campaigns.log.action import acting
from campaigns.log.invariants import breaches
from characters.models import Character, Condition, Debt, Faction, Retainer, SpecialAbility, Squad, Tie, Weapon
from cities.models import Whereabouts
from combat.models import Fighter
from tests.support.fighting import Battle, foe
from tests.support.hiring import hire, raise_squad, take_on
from tests.support.passing import pass_days
from tests.support.squads_in_fights import assassins
from tests.transfer.test_campaign_file import imported
from transfer.campaign_file.writing import export


def test_a_hidden_npc_who_is_hired_is_known_by_name_and_keeps_their_secrets(cast):
    vesk = cast.add("Vesk", {"Thaumaturge": 3}, is_npc=True, hidden=True, alias="Mask", gm_notes="Xyzzy notes")
    with acting(cast.gm.member):
        of_vesk = {"campaign": cast.campaign, "secret": True}
        cult = Faction.objects.create(name="Xyzzy cult", kind=Faction.Kind.FAITH, **of_vesk)
        vesk.memberships.add(cult)
        SpecialAbility.objects.create(campaign=cast.campaign, name="Xyzzy miracle", faith=cult)
        Tie.objects.create(character=vesk, other=cast.jane, words="xyzzy hates", **of_vesk)
        curse = Condition.objects.create(name="Xyzzy curse", **of_vesk)
        vesk.conditions.create(condition=curse, lasts="removed", **of_vesk)
    assert "Players will know Vesk by name" in cast.gm.read("service_panel", who=vesk.pk, employer=cast.mercedes.pk)

    assert "for 5b a month" in take_on(cast, vesk, cast.mercedes)
    assert "The party now knows Vesk" in cast.other.log()
    assert cast.other.get("sheet", vesk).status_code == 404
    pages = [("sheet", vesk), ("story", vesk), ("about", "character", vesk), ("retainers",), ("factions",), ("log",)]
    for page in [*pages, ("take_home",)]:
        assert "xyzzy" not in cast.player.read(*page).lower(), page
    assert "Xyzzy cult" not in cast.player.read("search", q="cult")
    assert "Xyzzy miracle" in cast.gm.read("sheet", vesk)

    cast.gm.undo()
    assert "Vesk" not in cast.player.log() + cast.player.read("people")


def test_moving_to_another_employer_leaves_a_debt_and_starts_afresh(cast):
    sailor = hire(cast, "Sailor", "Sailor", "Hunter")
    cast.gm.do("money", cast.mercedes, amount="100", way="pay")
    pass_days(cast, 40, "owe")
    assert "who goes on owing" in cast.gm.read("service_panel", who=sailor.pk, employer=cast.jane.pk)
    take_on(cast, sailor, cast.jane, "follower")

    service = cast.all(Retainer).get()
    assert (service.employer, service.payday, service.owed, service.nerve) == (cast.jane, 70, 0, 0)
    assert [(debt.employer, debt.bronze) for debt in cast.all(Debt)] == [(cast.mercedes, 5)]
    assert cast.character(sailor.name).crest.hue == cast.jane.crest.hue
    assert cast.player.get("sheet", sailor).status_code == 404
    assert "takes on" not in cast.player.log()
    assert sailor.name in cast.other.read("sheet", cast.jane)


def test_new_terms_keep_the_payday_and_count_towards_followers(cast):
    sailor = hire(cast, "Sailor")
    pass_days(cast, 10)
    assert "already serve" in cast.gm.refused("enter_service", who=sailor, employer=cast.mercedes, terms="hireling")
    take_on(cast, sailor, cast.mercedes, "follower")
    assert list(cast.all(Retainer).values_list("payday", "is_follower")) == [(30, True)]
    cast.gm.do("set_track", cast.mercedes, cast.skill("Leader"), notches=1, tallies=0)
    assert "keeps the 1 who follow" in cast.gm.do("roll_followers", cast.mercedes, 1, real_dice=1)


def test_one_who_is_released_stays_in_the_world_where_their_employer_was(cast):
    cast.gm.do("travel", who=cast.mercedes, elsewhere="The marsh", days=0)
    ox = foe(cast, "Ox")
    take_on(cast, ox, cast.mercedes)
    assert cast.other.post("release_retainer", ox).status_code == 404
    assert "Ox leaves Mercedes's service" in cast.player.do("release_retainer", ox)

    ox = cast.character("Ox")
    assert (ox.status, ox.player, ox.is_players) == ("active", None, False)
    assert cast.all(Whereabouts).get(character=ox).elsewhere == "The marsh"
    assert "Ox" in cast.player.read("people")
    assert "nobody's service" in cast.gm.refused("release_retainer", ox)
    take_on(cast, ox, cast.jane)
    assert not cast.all(Whereabouts).filter(character=ox)


def test_an_npcs_retainers_stay_hidden_foes_and_cost_nothing(cast):
    vesk = foe(cast, "Vesk", hidden=True)
    squad = raise_squad(cast, employer=vesk)
    assert all(member.hidden and not member.is_players for member in squad.members.all())
    pass_days(cast, 31)
    assert {(retainer.payday, retainer.owed) for retainer in cast.all(Retainer)} == {(60, 0)}
    assert "due their pay" not in cast.gm.read("calendar", day=60)
    assert "irate" not in cast.player.log() + cast.player.read("people") + cast.player.read("retainers")
    assert "Only those who serve the party" in cast.gm.refused("pay_squad_ahead", squad)

    assert "Their own retainers come too" in cast.gm.read("service_panel", who=vesk.pk, employer=cast.mercedes.pk)
    take_on(cast, vesk, cast.mercedes)
    assert cast.mercedes.retainers.count() == 4
    assert "Vesk's pirates" not in cast.player.read("squad", squad).replace("&#39;", "'")
    assert not breaches(cast.campaign.pk)


@pytest.mark.parametrize("wrong", ["themself", "a retainer", "a player's character"])
def test_services_that_make_no_sense_are_refused(cast, wrong):
    ox, sailor = foe(cast, "Ox"), hire(cast, "Sailor")
    who, employer = {"themself": (ox, ox), "a retainer": (ox, sailor), "a player's character": (cast.jane, ox)}[wrong]
    assert cast.gm.refused("enter_service", who=who, employer=employer, terms="hireling")


def test_a_spy_whom_a_foe_takes_on_stays_under_cover(cast):
    spy, boss = foe(cast, "Varro", hidden=True, alias="Porter"), foe(cast, "Ox")
    battle = Battle(cast, [cast.mercedes], [spy, boss])
    cast.gm.do("rule_fighter", battle, battle["Varro"], side="party", keeps_alias="on")
    heard = cast.player.log()
    take_on(cast, spy, boss)
    assert (battle["Varro"].side, cast.player.log()) == ("party", heard)


def test_a_foe_who_is_hired_in_a_fight_changes_sides(cast):
    ox = foe(cast, "Ox", notches=0, hidden=True, alias="Brute")
    battle = Battle(cast, [cast.mercedes], [ox, foe(cast, "Rat")])
    battle.engage("Ox Mercedes")
    take_on(cast, ox, cast.mercedes)
    hired = cast.last_event
    assert (battle["Ox"].side, battle.fight.engagements.count()) == ("party", 0)
    assert "Ox" in cast.other.read("fight", battle)

    with acting(cast.gm.member):
        Fighter.objects.filter(character=ox).update(shaken=True)
    cast.player.do("release_retainer", ox)
    assert (battle["Ox"].side, battle["Ox"].shaken) == ("party", False)
    assert cast.gm.refused("undo", hired.number)


def test_a_squad_that_is_hired_in_a_fight_changes_sides_in_one_line(cast):
    members = assassins(cast)
    battle = Battle(cast, [cast.mercedes], members)
    cast.gm.do("rule_fighter", battle, battle["Eel"], hidden="on")
    heard = cast.gm.log()
    take_on(cast, members, cast.mercedes)
    news = cast.gm.log().removeprefix(heard)
    assert "The GM rules" not in news
    assert "Out of sight, Eel goes over to the party." in news
    assert cast.other.log().count("over to") == 1
    assert "Ox and Rat go over to the party." in cast.other.log()
    assert {battle[name].side for name in ("Ox", "Rat", "Eel")} == {"party"}


def test_an_undo_cannot_have_two_serve_each_other(cast):
    ox, rat = foe(cast, "Ox"), foe(cast, "Rat")
    take_on(cast, ox, rat)
    cast.gm.do("release_retainer", ox)
    released = cast.last_event
    take_on(cast, rat, ox)
    assert "serve their own retainer" in cast.gm.refused("undo", released.number)
    assert cast.all(Character).get(service__isnull=False) == rat


def test_a_shot_that_waits_for_a_retainer_can_be_rolled_after_they_are_released(cast):
    sailor = hire(cast, "Sailor")
    archer = foe(cast, "Ox", weapon=cast.all(Weapon).filter(range__gt=0).first().name)
    battle = Battle(cast, [cast.mercedes, sailor], [archer])
    cast.gm.do("shoot", battle, battle["Ox"], aim=battle[sailor.name])
    cast.player.do("release_retainer", sailor)
    assert sailor.name in cast.player.read("fight", battle)
    assert sailor.name in cast.gm.do("defend", battle, battle.fight.shots.get())


def test_a_world_keeps_an_npcs_squad_and_leaves_the_partys_behind(cast):
    raise_squad(cast, employer=foe(cast, "Vesk"))
    raise_squad(cast, employer=cast.mercedes)
    world = imported(export(cast.campaign), world_only="on")
    assert [squad.name for squad in world.all(Squad)] == ["Vesk's pirates"]
    assert world.character("Vesk").retainers.count() == world.all(Retainer).count() == 3
