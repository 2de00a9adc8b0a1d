"""The demo's city life and plans."""

from campaigns.log.action import acting
from campaigns.models import Member
from characters.actions import activities
from characters.models import Character, Skill
from cities.actions import places, stays
from cities.models import Block, Neighborhood
from downtime.actions import calendar
from transfer.demo.cast import named


def add_downtime(gm: Member) -> None:
    jane = named(gm, Character, "Jane")
    mercedes = named(gm, Character, "Mercedes")
    with acting(gm) as action:
        party = list(Character.objects.filter(campaign=gm.campaign).party())
        places.travel(action, party, 0, neighborhood=named(gm, Neighborhood, "Dockside"))
        for name in ("Lantern Hill", "The Bastion", "Collegium"):
            places.set_revealed(action, named(gm, Neighborhood, name), True)
    with acting(gm) as action:
        bastion = named(gm, Neighborhood, "The Bastion")
        assert bastion.faction
        places.set_angered(action, bastion.faction, True, bastion)
    with acting(gm) as action:
        calendar.add_occasion(action, action.today + 6, "The salt fair opens", secret=False)
        calendar.add_occasion(action, action.today + 11, "Vesk's ship sails", secret=True)
    with acting(gm) as action:
        stays.plan(action, mercedes, named(gm, Block, "Shingle Beach"), "", 14)
        activities.train(action, mercedes, named(gm, Skill, "Athlete"))
    assert jane.player
    with acting(jane.player) as action:
        stays.plan(action, jane, named(gm, Block, "The Gilded Mask"), "social", 30)
