"""What the shared screen tells, and what it keeps back."""

import re

from campaigns.log.action import acting
from characters.models import Character
from cities.models import City, Neighborhood
from tests.support.crawling import text
from tests.support.fighting import Battle, foe
from tests.support.gambling import card


def part(cast, element, element_id):
    """The HTML of one element of the TV, or nothing if it is not there."""
    found = re.search(rf'id="{element_id}".*?</{element}>', cast.tv.read("tv"), re.DOTALL)
    return found[0] if found else ""


def roll(cast, **values):
    cast.player.do("roll", cast.mercedes, cast.skill("Athlete"), **values)


def has_a_moment(cast):
    return "tv-moment" in cast.tv.read("tv")


def send(cast, *who, days=0, **where):
    cast.gm.do("travel", who=list(who), days=days, **where)


def test_the_latest_roll_stays_with_its_dice_until_it_is_undone_or_the_day_ends(cast):
    assert not part(cast, "section", "result")
    roll(cast)
    cast.gm.do("hurt", cast.jane, damage=1)
    assert "The dice show" in part(cast, "section", "result")
    cast.gm.do("roll_dice", dice="1d20")
    assert "1d20" in part(cast, "section", "result")
    cast.gm.undo()
    assert "Mercedes rolls Athlete" in part(cast, "section", "result")
    with acting(cast.gm.member):
        cast.campaign.calendar.today += 1
        cast.campaign.calendar.save()
    assert not part(cast, "section", "result")


def test_a_secret_roll_changes_nothing_on_the_tv(cast):
    roll(cast, real_dice=14)
    before = cast.tv.read("tv")
    cast.gm.do("roll_dice", dice="1d8", secret="on")
    assert cast.tv.read("tv") == before


def test_a_critical_is_a_moment_until_something_else_happens(cast):
    roll(cast, real_dice=7)
    assert not has_a_moment(cast)
    roll(cast, real_dice=14)
    assert has_a_moment(cast)
    cast.gm.do("hurt", cast.jane, damage=1)
    assert not has_a_moment(cast)


def test_a_flash_of_insight_is_its_players_own_news(cast):
    assert cast.tv
    assert "Flash of Insight" in cast.gm.do("tally", cast.mercedes, skill=cast.skill("Combatant (Strength)"))
    assert "Flash of Insight" not in cast.tv.read("tv")


def test_it_names_where_the_party_is_only_if_they_are_together_in_a_known_place(cast):
    def heading():
        return re.search(r"<h1.*?>(.*)</h1>", part(cast, "header", "place"))[1]

    with acting(cast.gm.member):
        city = City.objects.create(campaign=cast.campaign, name="Port", revealed=True)
        den = Neighborhood.objects.create(campaign=cast.campaign, city=city, name="The Den")
    send(cast, cast.mercedes, cast.jane, neighborhood=den)
    with acting(cast.gm.member):
        cast.all(Neighborhood).update(revealed=False)
    assert heading() == "Test"
    with acting(cast.gm.member):
        cast.all(Neighborhood).update(revealed=True)
    assert heading() == "The Den"
    send(cast, cast.jane, elsewhere="The Moor")
    assert heading() == "Test"
    send(cast, cast.mercedes, cast.jane, elsewhere="The Fen", days=3)
    assert heading() == "The Fen"
    assert "on the road" in part(cast, "header", "place")


def test_the_party_is_shown_with_its_health_but_not_the_hidden_or_the_wounds_of_the_unseen(cast):
    cast.add("Ghost", hidden=True)
    cast.gm.do("hurt", cast.mercedes, damage=1)
    assert "Health 3 of 4" in part(cast, "ul", "company")
    assert "Ghost" not in part(cast, "ul", "company")
    battle = Battle(cast, [cast.mercedes, cast.jane], [foe(cast, "Ox")])
    cast.gm.do("rule_fighter", battle, battle["Mercedes"], hidden="on")
    before = part(cast, "ul", "company")
    with acting(cast.gm.member):
        cast.all(Character).filter(name="Mercedes").update(damage=2)
    assert part(cast, "ul", "company") == before


def test_a_settled_bout_shows_its_winner_until_something_else_happens(cast):
    assert cast.tv
    made = card(cast, [foe(cast, "Ox")], [foe(cast, "Rat")])
    cast.gm.do("run_bout", made, 0, all="")
    assert "Winner" in text(cast.tv.read("tv"))
    roll(cast)
    assert "Winner" not in text(cast.tv.read("tv"))
