"""What is always true of abilities' uses."""

from collections.abc import Iterator

from campaigns.log.invariants import Breach, change_to, invariant
from campaigns.models import Campaign
from combat.models import SpentUses


@invariant
def uses_are_spent_only_in_a_fight_that_has_begun(campaign: Campaign) -> Iterator[Breach]:
    for spent in SpentUses.objects.filter(campaign=campaign, fight__round=0):
        words = f"{spent.character} would have used {spent.ability} in a fight that has not begun"
        yield Breach(words, [change_to(spent)])
