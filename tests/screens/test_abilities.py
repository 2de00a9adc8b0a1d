"""Making and changing abilities, and the starter's."""

import pytest

from characters.models import CreatureKind, Faction, SpecialAbility, Style, Trade, Weapon
from tests.support.abilities import give
from tests.support.admin_site import save, url
from tests.support.crawling import visit
from tests.transfer.test_campaign_file_growth import opened, version_1
from transfer import starter


def edit(cast, ability, **changes):
    form = visit(cast.gm, cast.url("edit_ability_panel", ability)).form("save_ability")
    return cast.gm.send(form.url, form.values | changes)


def test_the_gm_gives_edits_and_removes_a_persons_own(cast):
    ability = give(cast, cast.mercedes, text="A coin vanishes.", skill="Athlete", difficulty=0)
    assert cast.player.log().endswith("Mercedes gains the ability Trick.")
    assert edit(cast, ability, difficulty="", least_rank=1, uses=3, per="day").status_code == 200
    assert cast.gm.log().endswith(
        "least rank none → Apprentice, difficulty Novice → none, uses none → 3, uses return none → Each day."
    )
    assert "3 each day · Needs Apprentice Athlete" in cast.player.get("take_home").text
    assert "Trick" not in cast.other.read("dashboard")
    cast.gm.do("delete_ability", ability)
    assert "A coin vanishes" not in cast.player.read("dashboard")


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"difficulty": 1}, "skill"),
        ({"difficulty": 6}, "difficulty"),
        ({"uses": 2}, "per"),
        ({"uses": 21, "per": "day"}, "uses"),
        ({"result": "apply"}, "condition"),
        ({"result": "damage"}, "amount"),
        ({"amount": 2}, "amount"),
    ],
)
def test_bad_values_are_refused_beside_their_field(cast, values, field):
    response = cast.gm.post("add_ability", "character", cast.mercedes, name="Trick", **values)
    assert list(response.json()["errors"]) == [field]


def test_an_undo_that_would_leave_parts_that_do_not_fit_is_refused(cast):
    ability = give(cast, cast.mercedes)
    edit(cast, ability, skill=cast.skill("Athlete"))
    first = cast.last_event
    edit(cast, ability, difficulty=1)
    assert "in the way" in cast.gm.refused("undo", first.number)


def test_an_ability_that_has_been_used_since_is_not_undone_from_under_its_uses(cast):
    ability = give(cast, cast.mercedes, uses=2, per="day")
    giving = cast.last_event
    cast.player.do("use_ability", cast.mercedes, ability)
    assert cast.gm.refused("undo", giving.number)


def test_pages_list_their_abilities_for_those_who_may_know(cast):
    sword, wolf = cast.named(Weapon, "Sword"), cast.named(CreatureKind, "Wolf")
    give(cast, sword, "Riposte", "weapon")
    cast.gm.do("reveal_thing", "creature", wolf, reveal="1")
    assert "Riposte" in cast.player.read("about", "weapon", sword)
    assert "Makes Slowed" in cast.gm.read("about", "creature", wolf)
    assert "Hamstring" not in cast.player.read("about", "creature", wolf)
    assert "Ends Exhausted" in cast.gm.read("about", "faction", cast.named(Faction, "The Order"))


def test_the_admin_site_edits_the_rest(cast):
    page = url(SpecialAbility, "add")
    sohei, thief = cast.named(Style, "Sohei"), cast.named(Trade, "Thief")
    assert "belongs to just one" in save(cast, page, name="Vault", style=sohei, trade=thief)
    assert "Pick the condition" in save(cast, page, name="Vault", style=sohei, result="apply")
    save(cast, page, name="Vault", style=sohei)
    assert cast.named(SpecialAbility, "Vault").owner == sohei
    miracle = {"miracles-TOTAL_FORMS": 1, "miracles-0-name": "Spark"}
    save(cast, url(Faction, "add"), name="Lamplighters", kind="faith", **miracle)
    assert cast.named(SpecialAbility, "Spark").owner.name == "Lamplighters"


def test_the_starters_all_arrive_and_work(cast):
    abilities = list(cast.all(SpecialAbility))
    written = starter.read("abilities")
    assert len(abilities) == sum(len(theirs) for owners in written.values() for theirs in owners.values())
    for ability in abilities:
        ability.full_clean()
        assert ability.invented
        assert not ability.is_plain_text
    owners = {ability.owner for ability in abilities}
    benefiting = cast.all(Trade).exclude(benefit="")
    assert owners >= {*cast.all(Style), *cast.all(CreatureKind), *cast.all(Faction).filter(kind="faith"), *benefiting}


def test_an_older_campaign_keeps_its_miracles_and_can_add_the_starters(cast):
    document = version_1()
    miracles = document["tables"]["characters.miracle"]
    miracles[0]["text"] = "Our own words."
    opened(cast, document)
    assert [(row.name, row.text) for row in cast.all(SpecialAbility)] == [
        (row["name"], row["text"]) for row in miracles
    ]
    assert "abilities" in cast.gm.do("add_starter_rules")
    assert cast.named(SpecialAbility, miracles[0]["name"]).is_plain_text
    assert cast.named(SpecialAbility, "Vigil").condition.name == "Exhausted"
    assert cast.named(SpecialAbility, "Swoop").owner.name == "Griffon"
    assert "already has" in cast.gm.refused("add_starter_rules")
