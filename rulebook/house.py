"""The house rulings that a campaign can change, with their defaults."""

from dataclasses import dataclass

from rulebook.ladder import PRINTED, AnyRank, Ladder
from rulebook.ranks import Rank
from rulebook.searches import AS_PRINTED, Searches


@dataclass(frozen=True)
class House:
    criticals_novice: int = 1
    criticals_apprentice: int = 1
    criticals_professional: int = 1
    criticals_expert: int = 1
    criticals_master: int = 1
    criticals_sage: int = 1
    equal_tallies: bool = False
    rank_lock: bool = False
    training_days: int = 180
    training_fee: int = 10
    base_health: int = 2
    health_per_rank: int = 1
    days_to_heal: int = 28
    restful_healing: int = 1
    least_damage: int = 1
    add_margin: bool = False
    roller_wins_ties: bool = False
    default_speed: int = 6
    wage_per_notch: int = 1
    upkeep: int = 2
    hireling_morale: int = 9
    follower_morale: int = 10
    bronze_per_silver: int = 10
    silver_per_gold: int = 10
    longer_reach_stops: bool = True
    felling_blow_stops: bool = False
    professional_skills: int = 2
    natural_pays_double: bool = False
    ladder: Ladder = PRINTED
    searches: Searches = AS_PRINTED

    def criticals(self, rank: AnyRank) -> int:
        """How many totals at each end of the rank's dice are critical."""
        return int(getattr(self, f"criticals_{Rank(rank).name.lower()}"))
