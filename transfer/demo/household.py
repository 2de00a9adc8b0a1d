"""The demo's herbs and retainers."""

from collections import Counter
from decimal import Decimal

from campaigns.log.action import acting
from campaigns.models import Member
from characters.actions import gear, retainers, tallies
from characters.models import Character, Debt, Skill, Weapon
from herblore.actions import plans, stores
from herblore.models import Part, Preparation
from herblore.queries.herbal import Bench
from transfer.demo.cast import named


def add_herbs(gm: Member) -> None:
    ansel = named(gm, Character, "Ansel")
    with acting(gm) as action:
        parts = {str(part): part for part in Part.objects.filter(campaign=gm.campaign)}
        for name, ounces in (("Catnip leaves", 12), ("Cayenne fruit", 8), ("Mistletoe berries", 4)):
            stores.grant(action, ansel, parts[name], Decimal(ounces), None)
        Preparation.objects.create(
            campaign=gm.campaign,
            owner=ansel,
            brewer=ansel,
            name="Catnip",
            effect="healing",
            herbs=1,
            made_on=action.today - 6,
            doses=4,
        )
        Preparation.objects.create(
            campaign=gm.campaign,
            owner=named(gm, Character, "Jane"),
            brewer=ansel,
            name="Blushcup",
            effect="love",
            herbs=1,
            made_on=action.today - 1,
            doses=3,
        )
    with acting(gm) as action:
        ingredients = [parts["Catnip leaves"], parts["Cayenne fruit"]]
        plans.brew(action, Bench(ansel, action.house.ladder), ingredients, effect="healing", doses=14, block=None)


def add_retainers(gm: Member) -> None:
    mercedes = named(gm, Character, "Mercedes")
    with acting(gm) as action:
        for names in (["Combatant (Strength)", "Combatant (Strength)", "Sailor"], ["Wrangler", "Tinker", "Hunter"]):
            notches = Counter(named(gm, Skill, name) for name in names)
            character = retainers.bring(action, mercedes, notches, is_follower=False)
            gear.outfit(action, character, named(gm, Weapon, "Spear"))
        retainers.hire(action, mercedes, list(mercedes.retainers.all()))
    with acting(gm) as action:
        jane = named(gm, Character, "Jane")
        for names in (["Footpad", "Gymnast", "Orator"], ["Scholar", "Chemist", "Athlete"]):
            notches = Counter(named(gm, Skill, name) for name in names)
            retainers.bring(action, jane, notches, is_follower=False)
        Debt.objects.create(campaign=gm.campaign, employer=jane, creditor="Old Tam", bronze=6)
        tallies.override(action, mercedes, named(gm, Skill, "Leader"), notches=1)
