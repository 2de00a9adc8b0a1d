"""Putting conditions on and taking them off, and who sees them where. Their effect on rolls is tested apart."""

import pytest

from campaigns.log.action import acting
from characters.models import AppliedCondition, Condition, SpecialAbility
from tests.screens.test_commands import do, only
from tests.support import admin_site
from tests.support.cast import snapshot
from tests.support.conditions import had_by, put_on
from tests.support.crawling import text, visit
from tests.support.fighting import Battle, foe
from tests.support.taken_home import taken_home


def test_one_action_puts_it_on_several_and_one_undo_takes_it_back(cast):
    before = snapshot()
    assert put_on(cast, "Drunk", groups=["party"]) == "Jane and Mercedes are Drunk for 1 day."
    assert "Jane and Mercedes are Drunk" in cast.player.log()
    cast.gm.undo()
    assert snapshot() == before


def test_putting_it_on_again_renews_it(cast):
    put_on(cast, "Drunk", cast.jane, length=5)
    put_on(cast, "Drunk", cast.jane, lasts="rounds", length=2)
    [applied] = cast.jane.condition_list
    assert (applied.lasts, applied.rounds_left, applied.ends_on) == ("rounds", 2, None)


def test_an_open_one_shows_everywhere_and_a_secret_one_only_to_the_gm_until_it_is_revealed(cast):
    battle = Battle(cast, [cast.jane], [foe(cast, "Pirate")], Jane=(0, 0), Pirate=(3, 0))
    put_on(cast, "Sickened", cast.jane)
    put_on(cast, "Drunk", cast.jane, secrecy="secret")

    def players_pages():
        return [
            cast.other.read("sheet", cast.jane),
            cast.other.read("calendar"),
            cast.player.read("about", "character", cast.jane),
            cast.player.read("fight", battle),
            cast.player.log(),
            cast.tv.read("tv"),
            taken_home(cast.other).words,
        ]

    assert [("Sickened" in page, "Drunk" in page) for page in players_pages()] == [(True, False)] * 7
    assert "3 days left Physical tests are 2 harder." in text(cast.other.read("sheet", cast.jane))
    for route in (["dashboard"], ["people"], ["sheet", cast.jane], ["fight", battle]):
        assert "Drunk, secret" in text(cast.gm.read(*route)).replace(" ,", ",")

    drunk = cast.named(Condition, "Drunk")
    cast.gm.do("reveal_condition", drunk, who=[cast.jane])
    assert all("Drunk" in page for page in players_pages())
    cast.gm.undo()
    assert not any("Drunk" in page for page in players_pages())


def test_a_reveal_is_made_once_and_renewing_does_not_hide_it_again(cast):
    cursed = cast.named(Condition, "Cursed")
    put_on(cast, "Cursed", cast.jane)
    cast.gm.do("reveal_condition", cursed, who=[cast.jane])
    assert "no secret" in cast.gm.refused("reveal_condition", cursed, who=[cast.jane])
    put_on(cast, "Cursed", cast.jane, cast.mercedes)
    assert [person.condition_list[0].secret for person in (cast.jane, cast.mercedes)] == [False, True]


def test_players_learn_nothing_of_someone_out_of_sight(cast):
    lurker = foe(cast, "Lurker")
    battle = Battle(cast, [cast.jane], [foe(cast, "Pirate"), lurker])
    cast.gm.do("rule_fighter", battle, battle["Lurker"], hidden="true")
    put_on(cast, "Prone", lurker, cast.add("Spy", is_npc=True, hidden=True))
    pages = [cast.player.log(), cast.player.read("fight", battle), cast.player.read("about", "character", lurker)]
    assert not any("Prone" in page for page in pages)


def test_a_goon_in_sight_shows_a_condition_and_a_masked_stranger_does_not(cast):
    pirate = foe(cast, "Pirate", hidden=True, is_goon=True, alias="Pirate")
    captain = foe(cast, "Vesk", hidden=True, alias="Masked officer")
    battle = Battle(cast, [cast.mercedes], [pirate, captain])
    battle.engage("Mercedes Pirate")
    put_on(cast, "Prone", pirate)
    put_on(cast, "Smitten", captain)
    seen = cast.player.read("fight", battle)
    assert "opponent: Prone" in seen
    assert "Prone" in cast.tv.read("tv")
    assert "Smitten" not in seen + cast.tv.read("tv") + cast.player.log()


def test_a_fights_panel_offers_its_sides(cast):
    battle = Battle(cast, [cast.jane], [foe(cast, "Pirate"), foe(cast, "Bosun")])
    assert "Mercedes" not in cast.gm.read("conditions_panel", fight=battle.pk).partition("On whom")[2]
    told = put_on(cast, "Frightened", fight=battle.pk, groups=["foes-side"])
    assert told == "Bosun and Pirate are Frightened for 3 rounds."


def test_taking_it_off_one_or_all_who_were_listed(cast):
    drunk, bo = cast.named(Condition, "Drunk"), cast.add("Bo")
    put_on(cast, "Drunk", groups=["party"])
    assert cast.gm.do("remove_condition", drunk, who=[bo]) == "Bo is no longer Drunk."
    assert "no longer Drunk" in cast.gm.refused("remove_condition", drunk, who=[bo])
    forms = visit(cast.gm, cast.url("condition_panel", drunk)).forms
    all_of_them = [form for form in forms if form.url == cast.url("remove_condition", drunk)][-1]
    put_on(cast, "Drunk", bo)
    cast.gm.send(all_of_them.url, all_of_them.values)
    assert [applied.character for applied in cast.all(AppliedCondition)] == [bo]


def test_one_made_up_on_the_spot_is_kept(cast):
    figures = {"touches": "skills", "skills": [cast.skill("Footpad")], "major": 1, "minor": -1, "speed": -1}
    told = cast.gm.do("apply_condition", who=[cast.jane], name="<Soaked>", lasts="days", length=2, **figures)
    assert told == "Jane is <Soaked> for 2 days."
    words = "Footpad tests are 1 rank harder and 1 easier; speed −1."
    assert words in text(cast.other.read("sheet", cast.jane))
    assert "&lt;Soaked&gt;" in cast.other.read("rules")
    assert put_on(cast, "<Soaked>", cast.mercedes) == "Mercedes is <Soaked> for 2 days."


@pytest.mark.parametrize(
    ("sent", "field"),
    [
        ({"name": "Wet", "who": []}, "who"),
        ({}, "condition"),
        ({"name": "drunk"}, "name"),
        ({"name": "Wet", "lasts": "days"}, "length"),
        ({"name": "Wet", "length": 3}, "length"),
        ({"name": "Wet", "touches": "skills"}, "skills"),
        ({"name": "Wet", "major": 6}, "major"),
    ],
)
def test_bad_input_is_refused_beside_its_field(cast, sent, field):
    before = snapshot()
    response = cast.gm.post("apply_condition", **{"who": [cast.jane], **sent})
    assert (list(response.json()["errors"]), snapshot()) == ([field], before)


def test_undoing_out_of_order_loses_nothing(cast):
    cast.gm.do("apply_condition", who=[cast.jane], name="Soaked")
    made_up = cast.last_event
    put_on(cast, "Soaked", cast.mercedes)
    assert cast.gm.refused("undo", made_up.number)
    cast.gm.do("remove_condition", cast.named(Condition, "Soaked"), who=[cast.jane])
    taken_off = cast.last_event
    put_on(cast, "Soaked", cast.jane)
    assert cast.gm.refused("undo", taken_off.number)


def test_typed_commands(cast):
    assert only(cast, "jane is drunk").details == ["All tests are 1 harder"]
    assert do(cast, "party drunk") == "Jane and Mercedes are Drunk for 1 day."
    assert do(cast, "jane not drunk") == "Jane is no longer Drunk."
    assert only(cast, "jane no longer drunk").refusal
    do(cast, "secretly jane smit")
    assert [(str(applied.condition), applied.secret) for applied in cast.jane.condition_list] == [("Smitten", True)]


def test_the_rules_page_and_search_have_those_that_are_no_secret(cast):
    drunk = cast.named(Condition, "Drunk")
    assert f"{cast.url('rules')}#condition-{drunk.pk}" in cast.player.read("search", q="drunk")
    assert f'id="condition-{drunk.pk}"' in cast.player.read("rules")
    for someone, sees in ((cast.gm, True), (cast.player, False)):
        assert ("Cursed" in someone.read("rules")) is sees
        assert ("Cursed" in someone.read("search", q="dogs growl")) is sees


def test_an_older_campaign_adds_the_starters_in_one_tap_and_keeps_its_own(cast):
    count = cast.all(Condition).count()
    with acting(cast.gm.member):
        cast.all(SpecialAbility).delete()
        cast.all(Condition).delete()
    cast.gm.do("apply_condition", who=[cast.jane], name="DRUNK", minor=3)
    offer = visit(cast.gm, cast.url("conditions_panel")).form("add_starter_rules")
    assert cast.gm.send(offer.url, {}).status_code == 200
    assert (cast.all(Condition).count(), cast.named(Condition, "DRUNK").minor) == (count, 3)
    assert offer.url not in cast.gm.read("conditions_panel")
    assert "already has" in cast.gm.refused("add_starter_rules")


def test_the_admin_site_checks_one_and_an_edit_reaches_its_bearers(cast):
    put_on(cast, "Drunk", cast.jane)
    page = admin_site.url(Condition, "change", cast.named(Condition, "Drunk"))
    assert "Say how many days" in admin_site.save(cast, page, length="")
    assert "Tick the skills" in admin_site.save(cast, page, touches="skills")
    assert "Some skills are ticked" in admin_site.save(cast, page, skills=[cast.skill("Sailor")])
    assert "All tests are 1 harder" in cast.other.read("sheet", cast.jane)
    admin_site.save(cast, page, minor=4)
    assert "All tests are 4 harder" in cast.other.read("sheet", cast.jane)


def test_deleting_one_takes_it_off_whoever_has_it_until_that_is_undone(cast):
    cast.gm.do("apply_condition", who=[cast.jane], name="Soaked")
    page = admin_site.url(Condition, "delete", cast.named(Condition, "Soaked"))
    assert "Soaked on Jane" in cast.gm.client.get(page).text
    admin_site.save(cast, page)
    assert had_by(cast.jane) == []
    cast.gm.undo()
    assert had_by(cast.jane) == ["Soaked"]


def test_renewing_a_secret_one_keeps_it_secret(cast):
    put_on(cast, "Sickened", cast.jane, secrecy="secret")
    put_on(cast, "Sickened", cast.jane, length=7)
    assert "Sickened" not in cast.other.log() + cast.other.read("sheet", cast.jane)


def test_one_made_up_for_someone_unseen_stays_off_the_players_rules(cast):
    cast.gm.do("apply_condition", who=[foe(cast, "Vesk", hidden=True)], name="Possessed")
    cast.gm.do("apply_condition", who=[cast.jane], name="Soaked")
    rules = cast.player.read("rules")
    assert ("Possessed" in rules, "Soaked" in rules) == (False, True)


def test_players_are_told_of_a_goons_condition_by_its_alias_while_they_see_it(cast):
    pirate = foe(cast, "Deserter", hidden=True, is_goon=True, alias="Pirate")
    put_on(cast, "Drunk", pirate)
    Battle(cast, [cast.mercedes], [pirate])
    assert put_on(cast, "Prone", pirate) == "Deserter is Prone for 1 round."
    told = cast.player.log()
    assert "Pirate is Prone for 1 round." in told
    assert "Deserter" not in told
    assert "Drunk" not in told


@pytest.mark.parametrize("blinded", ["First", "Second"])
def test_of_equal_foes_the_least_hindered_sets_the_dv(cast, blinded):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "First"), foe(cast, "Second")])
    battle.engage("Mercedes First", "Mercedes Second")
    put_on(cast, "Blinded", cast.character(blinded))
    assert "opponent: Blinded" not in cast.gm.read("fight", battle)


def test_a_typed_command_renews_a_secret_one_in_secret(cast):
    do(cast, "secretly jane sickened")
    assert only(cast, "jane sickened").is_secret
    do(cast, "party sickened")
    assert "Sickened" not in cast.other.read("sheet", cast.jane).replace("Mercedes is Sickened", "")
    assert [applied.secret for who in (cast.jane, cast.mercedes) for applied in who.condition_list] == [True, False]
