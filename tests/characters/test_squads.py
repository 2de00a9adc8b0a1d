"""Squads outside a fight: raised, formed, armed and paid."""

import html

import pytest

from campaigns.log.invariants import breaches
from characters.models import Armour, Character, CreatureKind, Retainer, Squad, Weapon
from characters.queries.names import one_of, plural, roll_call
from tests.support.fighting import Battle, foe
from tests.support.hiring import hire, raise_squad, recruits, take_on
from tests.support.passing import pass_days


def read(someone, *page, **query):
    return html.unescape(someone.read(*page, **query))


def weapons(squad):
    return sorted(str(member.weapon) for member in squad.members.all())


def give(cast, owner, name, quantity):
    cast.gm.do("acquire", owner, name=name, quantity=quantity, free="on")


def test_six_pirates_with_cutlasses_are_hired_by_one_form_and_one_undo(cast):
    shown = read(cast.gm, "recruits_panel", name="Pirate", count=6, employer=cast.mercedes.pk)
    squad = raise_squad(cast, count=6, employer=cast.mercedes)
    cost = cast.gm.member.campaign.rules.house.upkeep + squad.members.first().notches_in_all
    assert cost * 6 == sum(retainer.cost(cast.campaign.rules.house).value for retainer in cast.all(Retainer))
    assert "Mercedes's pirates" in shown
    assert weapons(squad) == ["Cutlass"] * 6
    for someone, page in [(cast.player, "dashboard"), (cast.gm, "dashboard"), (cast.gm, "people")]:
        assert f'href="{cast.url("squad", squad)}"' in someone.read(page)
    assert "Mercedes's pirates" in read(cast.player, "search", q="pirates")
    assert cast.other.get("squad", squad).status_code == 404

    cast.gm.undo()
    assert (cast.all(Squad).count(), cast.all(Character).count()) == (0, 2)


def test_hired_goons_are_told_of_in_one_line_and_take_none_of_the_partys_letters(cast):
    raise_squad(cast, count=20, employer=cast.mercedes)
    assert "Mercedes takes on 20 hirelings, “Mercedes's pirates”, for" in cast.player.log()
    assert "Pirate" not in cast.gm.log()
    raise_squad(cast, count=4, employer=cast.mercedes)
    letters = {retainer.character.letter for retainer in cast.all(Retainer)}
    assert (len(letters), letters & {"M", "J"}) == (24, set())


def test_the_cast_does_not_say_that_there_is_nothing_to_fight_beside_a_squad(cast):
    assert "Nothing to fight" in cast.gm.read("people")
    raise_squad(cast)
    assert "Nothing to fight" not in cast.gm.read("people")


def test_namesakes_are_listed_by_their_letters():
    people = ["Ada", "Hound of Ra K", "Pirate Q", "Hound of Ra B"]
    assert roll_call(people) == "Ada, Hounds of Ra B and K and Pirate Q"
    assert one_of(people) == "Ada, Hound of Ra B or K or Pirate Q"


def test_a_second_squad_of_a_kind_is_numbered_and_creatures_keep_their_attack(cast):
    assert [raise_squad(cast).name for _ in range(2)] == ["Pirates", "Pirates 2"]
    griffons = raise_squad(cast, name="", kind=cast.named(CreatureKind, "Griffon"), count=2)
    assert (griffons.name, weapons(griffons)) == ("Griffons", ["None", "None"])
    assert "Name them" in cast.gm.refused("raise_squad", **recruits(cast, name=""))
    assert "1 to 20" in cast.gm.refused("raise_squad", **recruits(cast, count=21))


@pytest.mark.parametrize(
    "pair", ["Bowman Bowmen", "Mercenary Mercenaries", "Wolf Wolves", "Witch Witches", "Dogs Dogs"]
)
def test_plurals(pair):
    one, several = pair.split()
    assert plural(one) == several


def test_a_squad_of_hidden_npcs_never_shows_to_players(cast):
    squad = raise_squad(cast, squad_name="Xyzzy")
    cast.gm.do("reveal", squad.members.first())
    cast.gm.do("rename_squad", squad, name="Xyzzy too")
    cast.gm.do("arm_squad", squad, weapon=cast.named(Weapon, "Spear"), source="given")
    pages = [
        ("log",),
        ("people",),
        ("retainers",),
        ("form_squad_panel",),
        ("about", "character", squad.members.first()),
    ]
    assert "Xyzzy" not in "".join(cast.player.read(*page) for page in pages)
    assert cast.url("squad", squad) not in cast.player.read("search", q="Xyzzy")
    assert cast.player.get("squad", squad).status_code == cast.player.post("disband_squad", squad).status_code == 404
    assert cast.player.refused("form_squad", members=squad.members.first())


def test_a_player_forms_changes_and_disbands_a_squad(cast):
    first, second = hire(cast, "Sailor"), hire(cast, "Hunter")
    cast.player.do("form_squad", cast.mercedes, members=first)
    squad = cast.all(Squad).get(name="Mercedes's squad")
    assert cast.gm.refused("add_to_squad", squad, members=foe(cast, "Ox"))
    cast.player.do("add_to_squad", squad, members=second)
    cast.player.do("rename_squad", squad, name="<b>Gulls</b>")
    assert "&lt;b&gt;Gulls" in cast.player.read("squad", squad)
    cast.player.do("leave_squad", squad, first)
    assert "already left" in cast.player.refused("leave_squad", squad, first)
    cast.player.do("disband_squad", squad)
    assert (cast.all(Squad).count(), cast.all(Retainer).count()) == (0, 2)
    cast.gm.undo()
    assert list(squad.members.all()) == [second]


def test_a_squad_changes_employer_entire_and_one_who_goes_alone_leaves_it(cast):
    squad = raise_squad(cast, employer=cast.mercedes)
    first, *rest = squad.members.all()
    take_on(cast, first, cast.jane)
    assert list(squad.members.all()) == rest
    take_on(cast, rest, cast.jane)
    assert "Jane's pirates" in read(cast.other, "squad", squad)
    assert cast.player.get("squad", squad).status_code == 404
    cast.other.do("release_squad", squad)
    assert "serves nobody" in cast.gm.read("squad", squad)


def test_a_squad_passes_to_an_heir_entire_though_its_paydays_differ(cast):
    squad = raise_squad(cast, employer=cast.mercedes, count=1)
    pass_days(cast, 10)
    cast.gm.do("add_to_squad", squad, members=hire(cast, "Sailor"))
    cast.gm.do("retire", cast.mercedes)
    pass_days(cast, 20, str(cast.jane.pk))
    assert cast.jane.retainers.count() == 2
    assert not breaches(cast.campaign.pk)


def test_a_player_arms_a_squad_only_from_what_can_be_spared(cast):
    squad = raise_squad(cast, employer=cast.mercedes)
    bow = cast.all(Weapon).filter(range__gt=0).first()
    assert cast.player.refused("arm_squad", squad, weapon=bow)
    assert "no Sword to spare" in cast.player.refused("arm_squad", squad, weapon=cast.mercedes.weapon)
    give(cast, cast.mercedes, bow.name, 2)
    give(cast, cast.mercedes, bow.ammunition, 9)
    assert cast.player.refused("arm_squad", squad, weapon=bow, source="given")

    assert "There is none for Pirate" in cast.player.do("arm_squad", squad, weapon=bow)
    assert weapons(squad) == sorted([bow.name, bow.name, "Cutlass"])
    assert [cast.items(member.name).get(bow.ammunition) for member in squad.members.all()] == [5, 4, None]
    assert cast.items("Mercedes") == {"Sword": 1}
    assert "already" in cast.player.refused("arm_squad", squad, weapon=bow)


def test_the_gm_gives_gear_or_has_it_bought(cast):
    squad = raise_squad(cast, employer=cast.mercedes)
    spear, armour = cast.named(Weapon, "Spear"), cast.all(Armour).order_by("-price").first()
    assert "short" in cast.gm.refused("arm_squad", squad, armour=armour, source="bought")
    cast.gm.do("arm_squad", squad, weapon=spear, source="bought")
    cast.gm.do("arm_squad", squad, armour=armour, source="given")
    assert cast.mercedes.purse == 100 - 3 * spear.price
    assert {(member.weapon, member.armour) for member in squad.members.all()} == {(spear, armour)}


def test_in_a_fight_a_player_hands_nothing_round(cast):
    squad = raise_squad(cast, employer=cast.mercedes)
    give(cast, cast.mercedes, "Spear", 2)
    give(cast, squad.members.first(), "Spear", 1)
    Battle(cast, list(squad.members.all()), [foe(cast, "Ox")])
    assert "readies: Spear" in cast.player.do("arm_squad", squad, weapon=cast.named(Weapon, "Spear"))
    assert weapons(squad) == ["Cutlass", "Cutlass", "Spear"]


def test_a_squad_is_paid_what_it_is_owed_and_then_ahead(cast):
    squad = raise_squad(cast, employer=cast.mercedes, terms="follower")
    cast.gm.do("money", cast.mercedes, amount="100", way="pay")
    pass_days(cast, 30, "owe")
    assert "short" in cast.player.refused("pay_squad", squad)
    assert "ask the GM" in cast.player.refused("pay_squad", squad, purse="party")
    assert "owed first" in cast.player.refused("pay_squad_ahead", squad)
    cast.gm.do("pay_squad", squad, purse=cast.jane)
    assert "Nothing is owed" in cast.gm.refused("pay_squad", squad)

    cast.gm.do("money", cast.mercedes, amount="10", way="receive")
    cast.player.do("pay_squad_ahead", squad)
    pass_days(cast, 59)
    assert (cast.mercedes.purse, cast.jane.purse) == (4, 44)


@pytest.mark.parametrize(("employer", "side"), [("Mercedes", "party"), ("Ox", "foes"), (None, "foes")])
def test_a_squad_raised_in_a_fight_joins_its_employers_side(cast, employer, side):
    battle = Battle(cast, [cast.jane], [foe(cast, "Ox")], Jane=(0, 0))
    values = recruits(cast, employer=employer and cast.character(employer), side="foes")
    cast.gm.do("raise_squad_in_fight", battle, **values)
    assert [fighter.side for fighter in battle.fight.fighters.filter(character__squad__isnull=False)] == [side] * 3


def test_undo_keeps_a_squad_to_one_employer_and_its_secret_name_secret(cast):
    squad = raise_squad(cast, squad_name="Vesk's spies")
    first, *rest = squad.members.all()
    cast.gm.do("leave_squad", squad, first)
    left = cast.last_event
    cast.gm.do("rename_squad", squad, name="Sailors")
    renamed = cast.last_event
    take_on(cast, rest, cast.mercedes)
    assert "one employer" in cast.gm.refused("undo", left.number)
    assert "not for them" in cast.gm.refused("undo", renamed.number)
