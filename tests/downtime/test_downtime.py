import pytest
from django.db import transaction

from campaigns.log.action import acting
from campaigns.models import Calendar
from characters.models import Activity, Injury, Party
from cities.models import Block, Neighborhood, Whereabouts
from tests.support.cast import snapshot
from tests.support.crawling import text
from tests.support.passing import contents, pass_days, pass_single_days, preview, stay


def train(cast, character, skill, **values):
    cast.gm.do("train", who=[character], skill=cast.skill(skill), **values)
    return cast.all(Activity).latest("pk")


def test_training_costs_its_fee_and_ends_on_its_day(cast):
    train(cast, cast.mercedes, "Athlete")
    pass_days(cast, 179)
    assert (cast.mercedes.purse, cast.progress("Mercedes", "Athlete")) == (60, (3, 0))
    pass_days(cast, 1)
    assert (cast.mercedes.purse, cast.progress("Mercedes", "Athlete")) == (60, (4, 0))


def test_banked_tallies_are_spent_when_training_ends(cast):
    for _ in range(5):
        cast.gm.do("tally", cast.jane, skill=cast.skill("Sailor"))
    train(cast, cast.jane, "Sailor", fee="3b")
    pass_days(cast, 180)
    assert (cast.jane.purse, cast.progress("Jane", "Sailor")) == (47, (3, 0))


def test_training_pauses_and_resumes_one_skill_at_a_time(cast):
    first, _ = train(cast, cast.mercedes, "Sailor"), train(cast, cast.mercedes, "Hunter")
    pass_days(cast, 100)
    cast.gm.do("pause_activity", first)
    assert "One skill at a time" in cast.gm.read("downtime")
    pass_days(cast, 200)
    assert list(cast.all(Activity).values_list("done", flat=True)) == [100, 0]
    cast.gm.do("pause_activity", first, resume="")
    pass_days(cast, 80)
    assert cast.progress("Mercedes", "Sailor") == (1, 0)


def test_the_settings_for_training_and_rest_take_effect(cast):
    train(cast, cast.jane, "Sailor")
    cast.gm.do("hurt", cast.mercedes, damage=4)
    stay(cast, cast.mercedes, "Shingle Beach", 30)
    for name, value in {"training_days": 7, "training_fee": 2, "restful_healing": 3}.items():
        cast.gm.do("change_setting", name, value=value)
    pass_days(cast, 7)
    assert (cast.jane.purse, cast.progress("Jane", "Sailor"), cast.body("Mercedes").injuries) == (48, (1, 0), 0)


def test_weeks_run_side_by_side(cast):
    cast.gm.do("plan_other", who=[cast.mercedes, cast.jane], days=7, label="Mend nets")
    told = pass_days(cast, None)
    assert (cast.today, told.count("finishes “Mend nets”")) == (7, 2)


@pytest.mark.parametrize(("restful", "days"), [(0, 28), (5, 23), (30, 14)])
def test_injuries_heal_together_and_the_calendar_knows_when(cast, restful, days):
    cast.gm.do("hurt", cast.mercedes, damage=9)
    if restful:
        stay(cast, cast.mercedes, "Shingle Beach", restful)
    assert f"heals in {days} days" in text(cast.gm.read("downtime"))
    pass_days(cast, days - 1)
    assert (cast.body("Mercedes").injuries, cast.body("Mercedes").health) == (2, 4)
    assert "wakes" in pass_days(cast, 1)
    assert not cast.all(Injury).exists()


def test_the_dead_neither_heal_nor_train(cast):
    train(cast, cast.mercedes, "Sailor")
    cast.gm.do("hurt", cast.mercedes, damage=99)
    pass_days(cast, 200)
    assert (cast.mercedes.state, cast.mercedes.purse) == ("dead", 100)


def test_entertainment_gives_tallies_of_the_chosen_descriptor_and_a_short_digest(cast):
    stay(cast, cast.mercedes, "The Gilded Mask", 40, "mental")
    cast.gm.refused("stay", who=[cast.jane], days=1, at=f"{cast.named(Block, 'The Gilded Mask').pk}-physical")
    before, lines = {track.skill for track in cast.mercedes.track_list}, cast.player.log().count(".")
    pass_days(cast, 40)
    gained = [track for track in cast.mercedes.track_list if track.skill not in before]
    assert len(gained) > 5
    assert all(track.skill.mental for track in gained)
    assert cast.player.log().count(".") - lines == 4
    assert "Mercedes: 40 tallies; paid 4s for entry, leaving 6s." in cast.player.read("downtime")
    assert "tallies" not in cast.other.log()


def busy_season(cast):
    cast.gm.do("hurt", cast.mercedes, damage=5)
    cast.gm.do("travel", who=[cast.jane], days=3, neighborhood=cast.named(Neighborhood, "Dockside"))
    stay(cast, cast.mercedes, "Keel Yard", 6)
    stay(cast, cast.mercedes, "The Sand Ring", 150, "physical")
    stay(cast, cast.jane, "The Lucky Eel", 20, "social")
    train(cast, cast.jane, "Footpad")


@pytest.mark.first_pass_only
def test_180_days_at_once_equal_180_single_days(cast):
    busy_season(cast)
    before = contents()
    with transaction.atomic():
        pass_days(cast, 180, "waive")
        at_once = contents()
        transaction.set_rollback(True)
    pass_single_days(cast, 180, "waive")
    assert contents() == at_once != before


def test_the_preview_changes_nothing_and_is_exactly_what_happens_and_one_undo_restores_it(cast):
    busy_season(cast)
    before, version = snapshot(), cast.version
    shown = preview(cast, 180, "waive")
    assert (snapshot(), cast.version) == (before, version)
    assert cast.campaign.seed not in shown.html
    cast.gm.do("pass_days", **shown.form().values)
    told = [line.text.replace("'", "&#39;") for line in cast.last_event.lines.order_by("pk")][1:]
    assert len(told) > 6
    assert all(sentence in shown.html for sentence in told)
    cast.gm.undo()
    assert snapshot() == before


def test_a_stale_preview_is_not_confirmed(cast):
    shown = preview(cast, 7)
    cast.gm.do("hurt", cast.mercedes, damage=4)
    assert "Something changed" in cast.gm.refused("pass_days", **shown.form().values)


@pytest.mark.parametrize(
    ("answer", "purses", "days"), [("drop", (0, 500), 50), ("waive", (0, 500), 60), ("party", (0, 490), 60)]
)
def test_nobody_goes_broke_silently(cast, answer, purses, days):
    cast.gm.do("money", amount="500", way="receive")
    stay(cast, cast.jane, "The Lucky Eel", 60, "social")
    assert "Jane must pay 1b for entry" in preview(cast, 60).html
    assert "Decide this first" in cast.gm.refused("pass_days", days=60, version=cast.version)
    assert f"{days} tallies" in pass_days(cast, 60, answer)
    assert (cast.jane.purse, cast.all(Party).get().purse) == purses


def test_plans_wait_on_the_road_and_a_stay_in_another_city_is_asked_about(cast):
    cast.gm.do("travel", who=[cast.jane], days=4, neighborhood=cast.named(Neighborhood, "The Ford"))
    stay(cast, cast.jane, "Shingle Beach", 2)
    assert all(words in cast.other.read("downtime") for words in ("on the road to The Ford", "It is in Saltmarket"))
    assert "Jane arrives at The Ford" in pass_days(cast, None)
    assert (cast.today, cast.all(Activity).get().done) == (4, 0)
    pass_days(cast, 2, "go")
    assert cast.all(Whereabouts).get().words == "Dockside, Saltmarket"


def test_a_proposal_does_nothing_until_the_gm_approves_it(cast):
    cast.player.do("train", who=[cast.mercedes], skill=cast.skill("Sailor"), fee="0")
    cast.player.refused("train", who=[cast.jane], skill=cast.skill("Sailor"))
    assert "Mercedes proposes “Train Sailor”" in preview(cast, 1).html
    pass_days(cast, 1, "wait")
    assert cast.all(Activity).get().done == 0
    assert "Mercedes proposes" in cast.gm.read("dashboard")
    cast.gm.do("approve_plans", cast.mercedes)
    assert cast.player.post("drop_activity", cast.all(Activity).get()).status_code == 403
    pass_days(cast, 1)
    assert cast.mercedes.purse == 90


def test_more_than_a_year_is_refused_at_once(cast, django_assert_max_num_queries):
    cast.gm.read("dashboard")  # So that the house rules are cached.
    with django_assert_max_num_queries(4):
        assert "at most a year" in cast.gm.read("preview", days=361)
    assert "at most a year" in cast.gm.refused("pass_days", days=10**9, version=cast.version)


def test_dates_hold_across_month_and_year_ends_and_an_edited_calendar(cast):
    cast.gm.do("hurt", cast.mercedes, damage=4)
    cast.gm.do("set_date", day=20, month=11, year=1)
    assert "heals by 18 Frost, year 2" in cast.player.read("dashboard")
    with acting(cast.gm.member):
        cast.all(Calendar).update(months=[["Wet", 200], ["Dry", 151]])
    assert "heals by 27 Wet, year 2" in cast.player.read("dashboard")
    assert "Dry has days 1 to 151" in cast.gm.refused("set_date", day=152, month=1, year=1)
    assert "28 days pass. It is 27 Wet, year 2." in pass_days(cast, None)


def test_the_gms_events_are_secret_or_public(cast):
    cast.gm.do("add_occasion", day=3, month=0, year=1, title="The fair", public="on")
    cast.gm.do("add_occasion", day=2, month=0, year=1, title="The plot")
    assert "The plot" in pass_days(cast, None)
    pass_days(cast, None)
    seen = cast.player.read("calendar") + cast.player.log()
    assert (seen.count("The fair"), seen.count("The plot")) == (3, 0)


def test_a_proposal_can_be_approved_inside_the_preview(cast):
    cast.player.do("plan_other", who=[cast.mercedes], days=5)
    assert "5 days pass" in pass_days(cast, None, "approve")


def test_with_nothing_due_the_gm_is_asked_for_a_number_of_days(cast):
    assert "Nothing falls due" in cast.gm.read("preview")


def test_the_preview_warns_of_hostile_ground(cast):
    cast.gm.do("anger", cast.named(Neighborhood, "Dockside"))
    stay(cast, cast.jane, "Keel Yard", 3)
    assert "The party now knows Dockside, in Saltmarket" in cast.player.log()
    assert "Dockside is hostile ground" in preview(cast, 1).html


def test_old_foes_heal_in_one_line_and_do_not_stop_the_days(cast):
    for name in ("Ox", "Rat"):
        cast.gm.do("hurt", cast.add(name, is_npc=True), damage=4)
    pass_days(cast, 1)
    cast.gm.do("hurt", cast.mercedes, damage=4)
    assert pass_days(cast, None) == (
        "28 days pass. It is 30 Frost, year 1. One of Mercedes's injuries heals. Mercedes: 1 injury healed. "
        "Elsewhere, injuries heal for Ox and Rat."
    )
    assert (cast.body("Ox").injuries, cast.body("Ox").state) == (0, "up")
    assert "Ox" not in cast.player.log().partition("28 days pass")[2]
