"""The demo's people."""

import tomllib
from pathlib import Path
from typing import Any, TypeVar

from campaigns.actions import members
from campaigns.log.action import acting
from campaigns.models import GameRow, Member
from characters.actions import building, gear, npcs, people, purses, styles, tallies
from characters.models import Armour, Character, CreatureKind, Faction, Skill, Style, Trade, Weapon
from characters.queries.trades import Catalogue, Stint
from rulebook.ranks import APTITUDES

Row = TypeVar("Row", bound=GameRow)


def named(gm: Member, model: type[Row], name: str) -> Row:
    return model._default_manager.get(campaign=gm.campaign, name=name)


def add_party(gm: Member) -> None:
    sheets = tomllib.loads((Path(__file__).parent / "party.toml").read_text(encoding="utf-8"))
    for name, sheet in sheets.items():
        _add_player(gm, name, sheet)
    with acting(gm) as action:
        purses.receive(action, None, action.campaign.party, 55, "the last job")
        gear.acquire(action, action.campaign.party, "Rope, 20 yards", 2, price=0)


def _add_player(gm: Member, name: str, sheet: dict[str, Any]) -> None:
    with acting(gm) as action:
        player = members.add_player(action, name)
    with acting(gm) as action:
        aptitudes = dict(zip(APTITUDES, sheet["aptitudes"], strict=True))
        character = people.create(action, {}, name=name, player=player, gm_notes=sheet["gm_notes"], **aptitudes)
        stint = Stint(named(gm, Trade, sheet["trade"]), faction=named(gm, Faction, sheet["faction"]))
        building.serve(action, character, stint)
        purses.change(action, character, sheet["purse"] - character.purse)
        for skill_name, notches in sheet["notches"].items():
            skill = named(gm, Skill, skill_name)
            tallies.set_notches(action, character, skill, notches, ", ".join(stint.label(skill)))
            character.tracks.filter(skill=skill).update(tallies=sheet["tallies"].get(skill_name, 0))
        styles.replace_all(character, [named(gm, Style, style) for style in sheet.get("styles", [])])
        for weapon in (sheet["spare"], sheet["weapon"]):
            gear.outfit(action, character, named(gm, Weapon, weapon))
        gear.outfit(action, character, named(gm, Armour, sheet["armour"]))


def add_npcs(gm: Member) -> None:
    with acting(gm) as action:
        catalogue = Catalogue(action)
        arbiter = named(gm, Trade, "Arbiter")
        known = npcs.generate(action, catalogue, npcs.Method.CLUSTER, arbiter, powerful=True, name="Judge Orsolya")
        npcs.set_hidden(action, known, False)
        npcs.set_known(action, named(gm, CreatureKind, "Reef crab"), True)
    with acting(gm) as action:
        soldier = named(gm, Trade, "Soldier")
        npcs.generate(action, catalogue, npcs.Method.TRADE, soldier, powerful=True, name="Captain Vesk")
        Character.objects.filter(campaign=gm.campaign, name="Captain Vesk").update(
            alias="Masked officer", gm_notes="Mercedes's old captain. He would rather recruit her than fight her."
        )
