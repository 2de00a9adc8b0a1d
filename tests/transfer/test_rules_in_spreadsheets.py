"""Conditions, abilities, styles and the conditions of herbs, in spreadsheets."""

import pytest

from campaigns.log.action import acting
from campaigns.models import Campaign
from characters.models import Condition, SpecialAbility, Style, Weapon, WeaponSet
from herblore.models import Effect
from rulebook.errors import RuleError
from tests.support.cast import snapshot
from tests.support.ladders import put_in_force
from tests.support.spreadsheets import load
from transfer.spreadsheets import exporting, files
from transfer.spreadsheets.columns import KINDS


def exported(cast, kind):
    return files.to_csv(exporting.table(Campaign.objects.get(pk=cast.campaign.pk), KINDS[kind]))


def test_a_condition_is_added_changed_and_undone(cast):
    before = snapshot()
    load(cast, "conditions", 'Condition,skills,minor,Duration,length\nLimping,"gymnast; Footpad",-2,Some days,4\n')
    added = cast.last_event
    assert '\r\nLimping,skills,"Footpad, Gymnast",0,-2,0,0,0,no,days,4,no,,no\r\n' in exported(cast, "conditions")
    assert load(cast, "conditions", exported(cast, "conditions")) == []

    load(cast, "conditions", "name,touches,lasts\nLimping,dexterity,Until removed\n", keep_text=True)
    limping = cast.named(Condition, "Limping")
    assert (limping.touches, limping.skills.count(), limping.lasts, limping.length) == ("dexterity", 0, "removed", None)
    cast.gm.undo()
    cast.gm.undo(added)
    assert snapshot() == before


def test_an_ability_is_known_by_its_owner_and_goes_by_the_campaigns_ranks(cast):
    put_in_force(cast)
    load(cast, "abilities", "owner,name,skill,difficulty,result,condition\njane,Sweep,Footpad,veteran,apply,prone\n")
    own = cast.all(SpecialAbility).get(character=cast.jane)
    assert (own.difficulty, own.condition.name) == (3, "Prone")
    assert "person,Jane,Sweep,,Footpad,,Veteran," in exported(cast, "abilities")

    changes = load(
        cast, "abilities", "belongs to,owner,name,result,condition,amount\nstyle,Sohei,Sweep,damage,none,2\n"
    )
    assert changes == [
        "Change ability “Sweep” of Sohei: result “apply” to “damage”; condition “Prone” to “”; amount “” to “2”"
    ]
    assert cast.all(SpecialAbility).get(pk=own.pk).result == "apply"


def test_namesakes_and_awkward_names_make_a_round_trip_unchanged(cast):
    with acting(cast.gm.member):
        for text in ("One", "Another"):
            SpecialAbility.objects.create(campaign=cast.campaign, character=cast.jane, name="Trick", text=text)
        cast.all(Weapon).filter(name="Sword").update(name="Club +1; old, bent")
        cast.all(Condition).filter(name="Smitten").update(name="In love: badly, too")
    for kind in ("abilities", "styles", "herbs"):
        assert load(cast, kind, exported(cast, kind)) == []
    load(cast, "herbs", 'name,effect conditions\nCatnip,"other: in love: badly, too; healing: Drunk"\n')
    assert cast.all(Effect).get(name="other").condition.name == "In love: badly, too"


def test_a_styles_sets_follow_its_cell(cast):
    kept = cast.all(WeaponSet).get(weapons__name="Halberd")
    load(
        cast,
        "styles",
        "name,skill,weapon sets\nArein Constabulary,,halberd; Mace+Dagger\nBrawl,Combatant (Strength),Club\n",
    )
    sets = cast.named(Style, "Arein Constabulary").weapon_sets.all()
    assert [(row.weapon_names, row.invented) for row in sets] == [("Halberd", True), ("Dagger + Mace", False)]
    assert sets[0] == kept
    assert cast.named(Style, "Brawl").weapon_sets.get().weapon_names == "Club"


def test_a_herbs_conditions_outlive_an_older_file_and_follow_their_own_cells(cast):
    def links():
        effects = cast.all(Effect).filter(herb__name="Blushcup")
        return {effect.name: (str(effect.condition), str(effect.overdose)) for effect in effects}

    older = "name,part,dose,effects,hidden effects,description,invented\nBlushcup,petals,0.2,sleep,love,Pink,yes\n"
    load(cast, "herbs", older)
    assert links() == {"sleep": ("None", "None"), "love": ("Smitten", "Sickened")}
    load(cast, "herbs", "name,effect conditions,overdose conditions\nBlushcup,Sleep: exhausted,\n", keep_text=True)
    assert links() == {"sleep": ("Exhausted", "None"), "love": ("None", "Sickened")}


@pytest.mark.parametrize(
    ("kind", "rows"),
    [
        (
            "conditions",
            [
                ("name,touches,skills,major,lasts,length", "", ""),
                ("A,elbows,,1,,", "touches", "is not one of all, physical"),
                ("B,skills,,1,,", "skills", "name the skills"),
                ("C,social,Orator,1,,", "skills", "only if “touches” says skills"),
                ("D,,Juggler,1,,", "skills", "no skill called “Juggler”"),
                ("E,,,9,,", "major", "5"),
                ("F,,,1,days,", "length", "how many days"),
                ("G,,,1,fight,2", "length", "Only rounds and days"),
            ],
        ),
        (
            "abilities",
            [
                ("belongs to,owner,name,difficulty,uses,result,condition,amount", "", ""),
                (",Sohei,A,,,,,", "belongs to", "style or trade"),
                ("hat,Sohei,B,,,,,", "belongs to", "is not one of faith"),
                ("creature,Jane,C,,,,,", "owner", "no creature called “Jane”"),
                ("person,,D,,,,,", "owner", "it is empty"),
                (",Wolf,E,Godlike,,,,", "difficulty", "Godlike"),
                (",Wolf,F,,2,,,", "per", "each day or each fight"),
                (",Wolf,G,,,,Itchy,", "condition", "no condition called “Itchy”"),
                (",Wolf,g,,,,,", "name", "repeats row 8"),
                (",Wolf,Hamstring,,,damage,,2", "condition", "write “none”"),
            ],
        ),
        (
            "styles",
            [
                ("name,skill,weapon sets", "", ""),
                ("Sohei,,Eiku + Oar", "weapon sets", "no weapon called “Oar”"),
                ('Magician,,"Club, Sword"', "weapon sets", "with +"),
                ("Brawl,,Club", "skill", "it is empty"),
                ("Talk,Orator,Club", "skill", "not a combatant skill"),
            ],
        ),
        (
            "herbs",
            [
                ("name,effect conditions", "", ""),
                ("Catnip,Drunk", "effect conditions", "like “love: Smitten”"),
                ("Cayenne,love: Drunk", "effect conditions", "no effect called “love”"),
                ("Saltwort,healing: Itchy", "effect conditions", "no condition called “Itchy”"),
                ("Knitmoss,healing: Drunk; healing: Prone", "effect conditions", "two conditions"),
            ],
        ),
    ],
)
def test_each_bad_value_is_refused_with_its_cell(cast, kind, rows):
    with pytest.raises(RuleError) as refusal:
        load(cast, kind, "\n".join(line for line, _, _ in rows))
    faults = refusal.value.faults
    expected = [(number, column) for number, (_, column, _) in enumerate(rows, 1) if column]
    assert [(fault.row, fault.column) for fault in faults] == expected
    for fault, (_, _, cause) in zip(faults, rows[1:], strict=True):
        assert cause in fault.cause
