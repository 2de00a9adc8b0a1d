"""What a chemist knows, has, and can combine."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Prefetch, QuerySet

from characters.models import Character, Faction, Skill
from herblore.models import Brew, Effect, Herb, Part, Preparation
from rulebook import herblore
from rulebook.errors import RuleError


def knows_lore(character: Character) -> bool:
    """Hidden effects take notches in Chemist, and in Thaumaturge under the label of a faith that teaches them."""
    labels = [
        one.labels.casefold()
        for one in character.track_list
        if one.skill.role == Skill.Role.THAUMATURGE and one.notches
    ]
    if not (labels and character.notches_as(Skill.Role.CHEMIST)):
        return False
    faiths = Faction.objects.filter(campaign_id=character.campaign_id, teaches_herbs=True)
    return any(faith.name.casefold() in label for faith in faiths for label in labels)


def herbs(campaign_id: int, with_hidden: bool) -> QuerySet[Herb]:
    effects = Effect.objects.all() if with_hidden else Effect.objects.filter(hidden=False)
    return Herb.objects.filter(campaign_id=campaign_id).prefetch_related(Prefetch("effects", effects), "parts")


def shared_effects(parts: Sequence[Part]) -> dict[str, bool]:
    """The effects that all these herbs have, and whether each is a hidden one in any of them."""
    each = [{effect.name.casefold(): effect.hidden for effect in part.herb.effects.all()} for part in parts]
    return {name: any(one[name] for one in each) for name in each[0] if all(name in one for one in each)}


class Bench:
    """One chemist's options."""

    def __init__(self, chemist: Character) -> None:
        self.chemist, self.notches = chemist, chemist.notches_as(Skill.Role.CHEMIST)
        self.parts = [part for herb in herbs(chemist.campaign_id, knows_lore(chemist)) for part in herb.parts.all()]
        self.free: dict[int, Decimal] = dict(chemist.herb_stock.values_list("part_id", "ounces"))
        """Ounces of each part that no planned brew will need."""
        for brew in Brew.objects.filter(activity__character=chemist).prefetch_related("parts"):
            for part in brew.parts.all():
                self.free[part.pk] = self.free.get(part.pk, Decimal(0)) - part.dose * brew.doses_left

    def ounces(self, part: Part) -> Decimal:
        return max(self.free.get(part.pk, Decimal(0)), Decimal(0))

    def why_not(self, parts: Sequence[Part]) -> str:
        """Empty if these parts can be combined."""
        try:
            herblore.batch(self.notches, [part.dose for part in parts], 1)
        except RuleError as refusal:
            return refusal.message
        if len({part.herb_id for part in parts}) < len(parts):
            return "Each herb goes in once."
        if parts and not shared_effects(parts):
            return "The herbs must share an effect." if len(parts) > 1 else "It has no known effect."
        return ""

    def obvious(self) -> list[Part]:
        """All that is in stock, if it makes one recipe. Otherwise the chemist must choose."""
        stocked = [part for part in self.parts if self.ounces(part) >= part.dose]
        return [] if self.why_not(stocked) else stocked

    def shortfall(self, parts: Sequence[Part], doses: int) -> str:
        lacking = [
            f"{part.dose * doses - self.ounces(part)} oz of {part}"
            for part in parts
            if part.dose * doses > self.ounces(part)
        ]
        return f"{self.chemist} lacks {' and '.join(lacking)}. The GM can grant or sell it." if lacking else ""


@dataclass(frozen=True)
class Kind:
    """All of an owner's doses of one recipe, oldest first."""

    batches: list[Preparation]

    @property
    def first(self) -> Preparation:
        return self.batches[0]

    @property
    def doses(self) -> int:
        return sum(one.doses for one in self.batches)


def shelf(preparations: Iterable[Preparation]) -> list[Kind]:
    kinds: dict[tuple[int, str, str], list[Preparation]] = {}
    for one in preparations:
        kinds.setdefault((one.owner_id, one.name, one.effect), []).append(one)
    return [Kind(batches) for batches in kinds.values()]


def courses(recipes: Iterable[tuple[str, int, int]]) -> list[tuple[str, int]]:
    """From each healing recipe's name, herbs and doses: a name and herbs for every week's care, strongest first."""
    doses: Counter[tuple[str, int]] = Counter()
    for name, count, amount in recipes:
        doses[name, count] += amount
    weeks = [recipe for recipe, amount in doses.items() for _ in range(amount // herblore.CARE_DOSES)]
    return sorted(weeks, key=lambda recipe: -recipe[1])
