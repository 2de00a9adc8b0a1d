from characters.models.abilities import SpecialAbility
from characters.models.activities import Activity
from characters.models.belongings import Item, Party
from characters.models.conditions import AppliedCondition, Condition
from characters.models.injuries import Injury
from characters.models.people import Character
from characters.models.progress import Career, Track
from characters.models.retainers import Debt, Retainer
from characters.models.rolls import Call, HeldTally
from characters.models.squads import Squad
from characters.models.ties import Tie
from characters.models.trades import Faction, Style, Trade, TradeGear, TradeSkill, WeaponSet
from characters.models.world import Armour, CreatureKind, Skill, Weapon

__all__ = [
    "Activity",
    "AppliedCondition",
    "Armour",
    "Call",
    "Career",
    "Character",
    "Condition",
    "CreatureKind",
    "Debt",
    "Faction",
    "HeldTally",
    "Injury",
    "Item",
    "Party",
    "Retainer",
    "Skill",
    "SpecialAbility",
    "Squad",
    "Style",
    "Tie",
    "Track",
    "Trade",
    "TradeGear",
    "TradeSkill",
    "Weapon",
    "WeaponSet",
]
