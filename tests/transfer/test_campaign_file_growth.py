"""A later table or column costs the campaign file no more than its migration."""

import json
from pathlib import Path

import pytest

from campaigns.models import HouseRules, Member
from characters.models import Character, Weapon
from downtime.models import Occasion
from rulebook.errors import RuleError
from transfer.actions.campaigns import import_campaign
from transfer.campaign_file import reading, upgrading
from transfer.campaign_file.format import columns, models
from transfer.campaign_file.writing import export

VERSION_1 = Path(__file__).parents[1] / "fixtures/campaign-v1.json"


def version_1():
    return json.loads(VERSION_1.read_bytes())


def opened(cast, document):
    return cast.moved_to(import_campaign(cast.user, reading.read(json.dumps(document).encode())).campaign)


def pretend_version_1_lacked(monkeypatch, table_name, column=None):
    """A version 1 file from before this table or column was added."""
    document, first = version_1(), dict(upgrading.first_columns())
    if column:
        first[table_name] = [name for name in first[table_name] if name != column]
        for row in document["tables"][table_name]:
            del row[column]
    else:
        del first[table_name], document["tables"][table_name]
    monkeypatch.setattr(upgrading, "first_columns", lambda: first)
    return document


def test_the_list_of_version_1s_columns_is_that_of_its_fixture():
    released = {name: set(rows[0]) for name, rows in version_1()["tables"].items()}
    assert {name: set(listed) for name, listed in upgrading.first_columns().items()} == released


def test_every_column_added_to_a_table_of_version_1_has_a_default_or_a_step():
    tables = version_1()["tables"]
    upgrading.upgrade(tables, 1)
    assert set(tables) == set(models())
    for name, model in models().items():
        wanted = set(columns(model)) | ({"is_gm"} if model is Member else set())
        assert all(set(row) == wanted for row in tables[name]), name


def test_the_house_rules_that_version_1_lacked_take_their_defaults(cast):
    rules = opened(cast, version_1()).all(HouseRules).get()
    later = ["longer_reach_stops", "felling_blow_stops", "professional_skills", "natural_pays_double"]
    assert [getattr(rules, name) for name in later] == [getattr(HouseRules(), name) for name in later]


def test_a_later_column_takes_its_default(cast, monkeypatch):
    document = pretend_version_1_lacked(monkeypatch, "characters.character", "strength")
    assert {character.strength for character in opened(cast, document).all(Character)} == {3}


def test_a_later_table_starts_empty(cast, monkeypatch):
    document = pretend_version_1_lacked(monkeypatch, "play.occasion")
    assert not opened(cast, document).all(Occasion).exists()


def test_a_file_takes_every_step_since_its_version_and_no_other(cast, monkeypatch):
    def rename(old, new):
        def step(tables):
            for row in tables["characters.weapon"]:
                row[new] = row.pop(old)

        return step

    def refuse(tables):
        raise AssertionError("The file is past this step.")

    document, version = json.loads(export(cast.campaign)), upgrading.VERSION
    damage = [row["damage"] for row in document["tables"]["characters.weapon"]]
    rename("damage", "harm")(document["tables"])
    steps = [[refuse]] * (version - 1) + [[rename("harm", "hurt")], [rename("hurt", "damage")]]
    monkeypatch.setattr(upgrading, "STEPS", steps)
    assert [weapon.damage for weapon in opened(cast, document).all(Weapon).order_by("pk")] == damage


def test_a_column_of_version_1_is_never_made_up():
    document = version_1()
    del document["tables"]["characters.character"][0]["strength"]
    with pytest.raises(RuleError, match="lacks the column “strength”"):
        reading.read(json.dumps(document).encode())


@pytest.mark.parametrize("column", ["name", "alias", "origin", "status", "is_npc", "kind"])
@pytest.mark.parametrize("value", [5.5, [], {}])
def test_a_damaged_character_in_a_version_1_file_is_refused_in_words(column, value):
    document = version_1()
    for row in document["tables"]["characters.character"]:
        row[column] = value
    with pytest.raises(RuleError):
        reading.read(json.dumps(document).encode())
