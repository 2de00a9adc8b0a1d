"""What the planner, its panels and the calendar offer and draw."""

import re

from tests.support.crawling import text
from tests.support.passing import stay


def next_steps(page):
    main = page[page.index("<main") : page.index("</main>")]
    return [text(words) for words in re.findall(r'class="[^"]*primary[^>]*>(.*?)</(?:a|button)>', main, re.DOTALL)]


def kinds_of_plan(page):
    return text(re.search('aria-label="Kinds of plan">(.*?)</nav>', page, re.DOTALL)[1]).split()


def test_the_one_next_step_is_a_proposal_and_then_passing_time(cast):
    cast.player.do("train", who=[cast.mercedes], skill=cast.skill("Sailor"))
    cast.other.do("train", who=[cast.jane], skill=cast.skill("Sailor"))
    assert next_steps(cast.gm.read("downtime")) == ["Approve"]
    for character in (cast.mercedes, cast.jane):
        cast.gm.do("approve_plans", character, shown=list(character.activities.all()))
    assert next_steps(cast.gm.read("downtime")) == ["Pass time"]


def test_a_panel_leads_to_the_plans_that_are_open_to_all_who_are_picked(cast):
    ansel = cast.add("Ansel", {"Chemist": 1})
    assert kinds_of_plan(cast.gm.read("bench", ansel)) == ["Stay", "Train", "Brew", "Care", "Hire", "Rest"]
    assert kinds_of_plan(cast.gm.read("stay_panel", who=cast.jane.pk)) == ["Stay", "Train", "Hire", "Rest"]
    both = cast.gm.read("train_panel", who=[ansel.pk, cast.jane.pk])
    assert kinds_of_plan(both) == ["Stay", "Train", "Rest"]
    assert set(re.findall(r"who=(\d+)", both)) == {str(ansel.pk), str(cast.jane.pk)}


def test_stays_are_listed_under_what_they_give(cast):
    listed = text(cast.gm.read("stay_panel", who=cast.jane.pk))
    in_order = ["Restful", "Shingle Beach", "random social skill", "The Lucky Eel", "Only somewhere", "The Eel Market"]
    assert sorted(in_order, key=listed.index) == in_order


def test_a_plan_wears_its_characters_colour_in_the_planner_the_calendar_and_the_preview(cast):
    stay(cast, cast.jane, "The Lucky Eel", 3, "social")
    hue = f"hue-{cast.jane.crest.hue}"
    assert f'plan-row {hue}" id="plan-{cast.jane.pk}"' in cast.gm.read("downtime")
    assert re.search(f"{hue}.*Jane finishes", cast.gm.read("calendar"))
    assert re.search(rf"{hue}[^>]*>J</span>\s*Jane: ", cast.gm.read("preview", days=3))
