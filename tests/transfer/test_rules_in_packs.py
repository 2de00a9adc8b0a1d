"""Conditions, abilities and styles, in packs and in a new campaign of the same world."""

import io

import pytest
from django.core.management import call_command

from campaigns.log.action import acting
from characters.actions import conditions
from characters.models import (
    AppliedCondition,
    Condition,
    CreatureKind,
    Faction,
    SpecialAbility,
    Style,
    Trade,
    Weapon,
    WeaponSet,
)
from herblore.models import Effect, Herb
from tests.support.cast import Cast
from tests.support.packs import SECRET, build_port, merge, pack_of, preview, tables_in
from tests.support.spreadsheets import load
from tests.support.zips import unzipped
from transfer.campaign_file import reading, writing
from transfer.campaign_file.world import world_of

ABILITIES, CONDITIONS = "characters.miracle", "characters.condition"


def names(pack, table):
    return {row["name"] for row in tables_in(pack)[table]}


def give(cast, name, secret=False, **owner):
    """An ability that applies a new condition of the same name."""
    condition = Condition.objects.create(campaign=cast.campaign, name=name, secret=secret)
    SpecialAbility.objects.create(campaign=cast.campaign, name=name, result="apply", condition=condition, **owner)


def test_owners_bring_their_abilities_and_conditions_and_a_safe_pack_only_the_open_ones(cast):
    port = build_port(cast)
    sohei, bow = cast.named(Style, "Sohei"), cast.named(Weapon, "Bow")
    with acting(cast.gm.member):
        cast.character("Brill").styles.add(sohei)
        give(cast, "Of a style", style=sohei)
        give(cast, "Of an item", weapon=bow)
        give(cast, f"Openly owned {SECRET}", secret=True, weapon=bow)
        give(cast, f"Of a faith {SECRET}", faith=cast.named(Faction, "Net Guild"))
        give(cast, f"Of a person {SECRET}", character=cast.character("Brill"))
        give(cast, f"Of a creature {SECRET}", creature=cast.named(CreatureKind, f"Beast {SECRET}"))
        cast.all(CreatureKind).filter(name=f"Beast {SECRET}").update(name="Beast", known=True)
        of_herb = Condition.objects.create(campaign=cast.campaign, name="Of a herb")
        too_much = Condition.objects.create(campaign=cast.campaign, name=f"Too much {SECRET}", secret=True)
        kelp = cast.named(Herb, "Kelp")
        Effect.objects.create(campaign=cast.campaign, herb=kelp, name="brine", condition=of_herb, overdose=too_much)
        cast.all(Effect).filter(name=SECRET).update(condition=cast.named(Condition, "Drunk"))

    made = set(cast.all(Condition).filter(invented=False).values_list("name", flat=True))
    assert names(pack_of(cast, cities=port), CONDITIONS) == {*made, "Prone", "Drunk"}
    safe = pack_of(cast, "without", cities=port)
    assert SECRET.encode() not in unzipped(safe)["pack.json"]
    assert names(safe, CONDITIONS) == {"Of a style", "Of an item", "Of a herb", "Prone"}

    other = Cast()
    merge(other, pack_of(cast, cities=port), "theirs")
    assert preview(other, safe, "theirs")[1] is None  # What it left out takes nothing away.
    assert other.all(Effect).get(name="brine").overdose.secret
    assert other.all(SpecialAbility).get(character=other.character("Brill")).condition.campaign == other.campaign


def test_a_condition_is_chosen_alone_and_takes_the_place_of_mine(cast):
    other = Cast()
    load(cast, "conditions", "name,skills,major\nNimble,Sailor,-2\n")
    load(other, "conditions", "name,skills,major\nNimble,Gymnast,-1\n")
    pack = pack_of(cast, conditions=cast.named(Condition, "Nimble"))
    assert (names(pack, CONDITIONS), names(pack, "characters.skill")) == ({"Nimble"}, {"Sailor"})
    merge(other, pack, "theirs")
    nimble = other.named(Condition, "Nimble")
    assert (nimble.major, nimble.skills.get()) == (-2, other.skill("Sailor"))
    assert preview(other, pack)[1] is None


def test_an_ability_is_chosen_alone_and_joins_its_owners_others(cast, tmp_path):
    with acting(cast.gm.member):
        give(cast, "Kick", style=cast.named(Style, "Sohei"))
    file = tmp_path / "kick.zip"
    call_command("export_pack", "--ability", "sohei: kick", "--output", file, stdout=io.StringIO())
    assert names(file.read_bytes(), ABILITIES) == names(file.read_bytes(), CONDITIONS) == {"Kick"}
    with_trade = pack_of(cast, abilities=cast.named(SpecialAbility, "Kick"), trades=cast.named(Trade, "Sohei"))
    assert {"Kick", "Sweep"} <= names(with_trade, ABILITIES)

    other = Cast()
    assert "Theirs adds 1 ability" in preview(other, file.read_bytes())[0]
    merge(other, file.read_bytes(), "theirs")
    assert {"Kick", "Sweep"} <= {ability.name for ability in other.named(Style, "Sohei").abilities.all()}


@pytest.mark.parametrize(("ability", "needs"), [("Hamstring", "creature “Wolf”"), ("Hex", "condition “Hex”")])
def test_a_safe_pack_refuses_an_ability_that_would_bring_a_secret(cast, ability, needs):
    with acting(cast.gm.member):
        give(cast, "Hex", secret=True, style=cast.named(Style, "Sohei"))
    chosen = cast.named(SpecialAbility, ability).pk
    assert f"needs the {needs}" in cast.gm.get("export_pack", secrets="without", abilities=chosen).text


def test_a_styles_sets_replace_mine_or_come_with_a_copy(cast):
    load(cast, "styles", "name,weapon sets\nSohei,Pike + Club\n")
    pack, other = pack_of(cast, styles=cast.named(Style, "Sohei")), Cast()

    def sets(name):
        return [row.weapon_names for row in other.named(Style, name).weapon_sets.all()]

    merge(other, pack, "both")
    assert (sets("Sohei"), sets("Sohei (2)")) == (["Eiku", "Eiku + Monk's staff"], ["Club + Pike"])
    other.gm.undo()
    merge(other, pack, "theirs")
    assert sets("Sohei") == ["Club + Pike"]


def test_a_new_campaign_in_this_world_keeps_the_rules_and_drops_the_party(cast):
    brill = cast.add("Brill", is_npc=True)
    with acting(cast.gm.member) as action:
        give(cast, "Hers", character=brill)
        give(cast, "A player's", character=cast.jane)
        conditions.apply(action, [brill], cast.named(Condition, "Drunk"))
    world = world_of(reading.read(writing.export(cast.campaign)).tables)
    for model in (Condition, WeaponSet, WeaponSet.weapons.through):
        assert len(world[model]) == model.objects.count()
    assert {row["name"] for row in world[SpecialAbility]} & {"Hers", "A player's", "Sweep"} == {"Hers", "Sweep"}
    assert sum(bool(row["condition"]) for row in world[Effect]) == cast.all(Effect).exclude(condition=None).count()
    assert world[AppliedCondition] == []
