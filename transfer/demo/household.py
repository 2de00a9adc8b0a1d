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
        recipe = {"name": "Catnip", "effect": "healing", "herbs": 1}
        Preparation.objects.create(
            campaign=gm.campaign, owner=ansel, brewer=ansel, made_on=action.today - 6, doses=4, **recipe
        )
    with acting(gm) as action:
        plans.brew(action, Bench(ansel), [parts["Catnip leaves"], parts["Cayenne fruit"]], "healing", 14, None)


def add_retainers(gm: Member) -> None:
    mercedes = named(gm, Character, "Mercedes")
    with acting(gm) as action:
        for names in (["Combatant (Strength)"] * 2 + ["Sailor"], ["Wrangler", "Tinker", "Hunter"]):
            character = retainers.bring(action, mercedes, Counter(named(gm, Skill, name) for name in names), False)
            gear.outfit(action, character, named(gm, Weapon, "Spear"))
        retainers.hire(action, mercedes, list(mercedes.retainers.all()))
    with acting(gm) as action:
        jane = named(gm, Character, "Jane")
        for names in (["Footpad", "Gymnast", "Orator"], ["Scholar", "Chemist", "Athlete"]):
            retainers.bring(action, jane, Counter(named(gm, Skill, name) for name in names), False)
        Debt.objects.create(campaign=gm.campaign, employer=jane, creditor="Old Tam", bronze=6)
        tallies.override(action, mercedes, named(gm, Skill, "Leader"), notches=1)
