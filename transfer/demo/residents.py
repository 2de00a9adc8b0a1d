"""The people who live in the demo's Saltmarket, and their ties."""

import tomllib
from pathlib import Path

from campaigns.log.action import acting
from campaigns.models import Member
from characters.actions import people, ties
from characters.models import Character, Faction, Skill
from cities.actions import residents
from cities.models import Block
from transfer.demo.cast import named


def add_residents(gm: Member) -> None:
    sheets = tomllib.loads((Path(__file__).parent / "residents.toml").read_text(encoding="utf-8"))
    with acting(gm) as action:
        for name, sheet in sheets.items():
            block = named(gm, Block, sheet.pop("home"))
            secret = sheet.pop("home_is_secret", False)
            if skills := sheet.pop("skills", None):
                notches = {named(gm, Skill, skill): count for skill, count in skills.items()}
                people.make(action, notches, name=name, is_npc=True)
            Character.objects.filter(campaign=gm.campaign, name=name).update(**sheet)
            residents.move_in(action, named(gm, Character, name), block, secret)
    _add_ties(gm)


def _add_ties(gm: Member) -> None:
    brill = named(gm, Character, "Mother Brill")
    wick = named(gm, Character, "Little Wick")
    vesk = named(gm, Character, "Captain Vesk")
    orsolya = named(gm, Character, "Judge Orsolya")
    low_tide = named(gm, Faction, "The Low Tide")
    with acting(gm) as action:
        ties.add(action, brill, "is the mother of", wick, secret=False)
        ties.add(action, brill, "pays dues to", low_tide, secret=False)
        ties.add(action, brill, "sold augers to", vesk, secret=True)
        ties.add(action, orsolya, "buys her eels from", brill, secret=False)
        ties.add(action, vesk, "once commanded", named(gm, Character, "Mercedes"), secret=False)
        ties.join(action, wick, low_tide, secret=False)
        ties.join(action, named(gm, Character, "Widow Pell"), low_tide, secret=True)
