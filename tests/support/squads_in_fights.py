"""Squads for tests of fights."""

from campaigns.log.action import acting
from characters.models import Retainer, Squad
from tests.support.fighting import foe


def squad_of(cast, name, members, employer=None):
    """Returns the members."""
    with acting(cast.gm.member):
        squad = Squad.objects.create(campaign=cast.campaign, name=name)
        for member in members:
            member.squad = squad
            if employer:
                member.player = employer.player
                Retainer.objects.create(
                    campaign=cast.campaign, character=member, employer=employer, payday=cast.today + 30
                )
            member.save()
    return members


def spears(cast):
    """Ada, Bo and Cy, who serve Mercedes."""
    return squad_of(cast, "The spears", [foe(cast, name) for name in ("Ada", "Bo", "Cy")], cast.mercedes)


def assassins(cast):
    """Ox, Rat and Eel, whom players know only as sailors."""
    members = [foe(cast, name, hidden=True, alias="Sailor") for name in ("Ox", "Rat", "Eel")]
    return squad_of(cast, "Assassins", members)
