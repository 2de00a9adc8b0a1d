"""The demo's squads."""

from campaigns.log.action import acting
from campaigns.models import Member
from characters.models import Character, Squad
from transfer.demo.cast import named


def add_squads(gm: Member) -> None:
    mercedes = named(gm, Character, "Mercedes")
    with acting(gm) as action:
        squad = Squad.objects.create(campaign=action.campaign, name="Mercedes's spears")
        Character.objects.filter(service__employer=mercedes).update(squad=squad)
