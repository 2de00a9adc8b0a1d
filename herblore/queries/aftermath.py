"""The conditions that a tonic leaves its drinker with."""

from dataclasses import dataclass

from characters.models import Condition
from herblore.models import Effect, Recipe


@dataclass(frozen=True)
class Aftermath:
    """As the herbal says today, so that a link also reaches the tonics that were brewed before it."""

    condition: Condition | None
    """Put on when the right dose acts."""
    overdose: Condition | None
    """Offered to the GM when too much is swallowed."""

    @classmethod
    def of(cls, recipe: Recipe) -> "Aftermath":
        """Where its herbs name different conditions, the first by name decides."""
        effects = _effects_behind(recipe)
        return cls(
            condition=next((effect.condition for effect in effects if effect.condition), None),
            overdose=next((effect.overdose for effect in effects if effect.overdose), None),
        )


def _effects_behind(recipe: Recipe) -> list[Effect]:
    """A recipe holds only its herbs' names. If all have been renamed since, any herb with its effect stands in."""
    effects = Effect.objects.filter(campaign=recipe.campaign_id).select_related("herb", "condition", "overdose")
    alike = [effect for effect in effects.order_by("herb", "pk") if effect.name.casefold() == recipe.effect]
    return [effect for effect in alike if recipe.is_named_for(effect.herb)] or alike
