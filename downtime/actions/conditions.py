"""What a passing day does to conditions."""

from django.db.models import Q

from campaigns.log.action import GM
from characters.actions import conditions
from characters.actions.season import Season
from characters.models import AppliedCondition
from characters.models.conditions import Lasts
from combat.models import Fighter


class ConditionsDay:
    def __init__(self, season: Season) -> None:
        self.season = season
        fighters = Fighter.objects.filter(campaign=season.action.campaign, fight__over=False)
        # The GM may give the NPCs of a prepared fight their conditions ahead.
        fighters = fighters.filter(Q(fight__round__gt=0) | Q(character__is_npc=True, character__player=None))
        self.fighting = set(fighters.values_list("character", flat=True))

    def run_out(self) -> None:
        """The players hear nothing of a bystander's, such as a foe's from an old fight."""
        followed, elsewhere = [], []
        for character in self.season.characters.values():
            over = [applied for applied in character.condition_list if self._is_over(applied)]
            if self.season.is_bystander(character):
                elsewhere += over
            else:
                followed += over
        conditions.end(self.season.action, followed)
        conditions.end(self.season.action, elsewhere, to=GM)

    def _is_over(self, applied: AppliedCondition) -> bool:
        if applied.lasts in (Lasts.ROUNDS, Lasts.FIGHT):
            return applied.character_id not in self.fighting
        return applied.ends_on is not None and applied.ends_on <= self.season.action.today
