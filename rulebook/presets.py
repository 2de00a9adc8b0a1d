"""Ready-made sets of house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from rulebook.house import House


@dataclass(frozen=True)
class Preset:
    key: str
    name: str
    summary: str
    settings: Mapping[str, Any]
    """It leaves the others as they are. With none, it is the published game, and puts every rule back."""

    def applied_to(self, house: House) -> House:
        if not self.settings:
            return House()
        return replace(house, **self.settings)

    def taken_off(self, house: House) -> House:
        return replace(house, **{name: getattr(House(), name) for name in self.settings})

    def is_in_force(self, house: House) -> bool:
        """
        >>> [preset.name for preset in PRESETS if preset.is_in_force(House(rank_lock=True, upkeep=5))]
        ['Training matters']
        """
        return self.applied_to(house) == house


AS_PUBLISHED = Preset(
    "published",
    "As last published",
    "The printed tables, and our usual ruling wherever the game is silent.",
    {},
)
TRAINING_MATTERS = Preset(
    "training",
    "Training matters",
    "Rank lock: insight gives notches, but only training gives the one that raises a rank.",
    {"rank_lock": True},
)
STURDIER = Preset(
    "sturdier",
    "Sturdier",
    "Base health is 3, and a blow that fells a player character stops there.",
    {"base_health": 3, "felling_blow_stops": True},
)
PRESETS = (AS_PUBLISHED, TRAINING_MATTERS, STURDIER)
