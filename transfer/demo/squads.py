"""The demo's squads: one that a player employs, and one of foes."""

from campaigns.log.action import acting
from campaigns.models import Member
from characters.actions import gear, squads
from characters.models import Character, Weapon
from transfer.demo.cast import named


def add_squads(gm: Member) -> None:
    mercedes = named(gm, Character, "Mercedes")
    everyone = Character.objects.filter(campaign=gm.campaign)
    with acting(gm) as action:
        squads.form(action, "Mercedes's spears", list(everyone.filter(service__employer=mercedes)), mercedes)
        gear.add(action, mercedes, named(gm, Weapon, "Cutlass"), 2)  # For her player to arm them with.
        squads.form(action, "Pirates", list(everyone.filter(plain_name="Pirate")), None)
