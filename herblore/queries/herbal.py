"""What a chemist knows, has, and can combine."""

from collections.abc import Sequence
from decimal import Decimal

from django.db.models import Prefetch, QuerySet

from campaigns.viewer import Viewer
from characters.models import Character, Faction, Skill
from herblore.models import Brew, Effect, Herb, Part
from rulebook import herblore
from rulebook.errors import RuleError
from rulebook.ladder import Ladder


def knows_lore(character: Character) -> bool:
    """Hidden effects take notches in Chemist, and in Thaumaturge under the label of a faith that teaches them."""
    labels = [
        track.labels.casefold()
        for track in character.track_list
        if track.skill.role == Skill.Role.THAUMATURGE and track.notches
    ]
    if not (labels and character.notches_as(Skill.Role.CHEMIST)):
        return False
    faiths = Faction.objects.filter(campaign_id=character.campaign_id, teaches_herbs=True)
    return any(faith.name.casefold() in label for faith in faiths for label in labels)


def may_read_lore(viewer: Viewer) -> bool:
    """Whether the viewer is shown hidden effects."""
    if viewer.is_gm:
        return True
    return any(knows_lore(character) for character in Character.objects.open_to(viewer).party().with_stats())


def herbs(campaign_id: int, with_hidden: bool) -> QuerySet[Herb]:
    effects = Effect.objects.all()
    if not with_hidden:
        effects = effects.filter(hidden=False)
    return Herb.objects.filter(campaign_id=campaign_id).prefetch_related(Prefetch("effects", effects), "parts")


def shared_effects(parts: Sequence[Part]) -> dict[str, bool]:
    """The effects that all these herbs have, and whether each is a hidden one in any of them."""
    shared = _effects_of(parts[0])
    for part in parts[1:]:
        effects = _effects_of(part)
        shared = {name: is_hidden or effects[name] for name, is_hidden in shared.items() if name in effects}
    return shared


def _effects_of(part: Part) -> dict[str, bool]:
    return {effect.name.casefold(): effect.hidden for effect in part.herb.effects.all()}


class Bench:
    """One chemist's options."""

    def __init__(self, chemist: Character, ladder: Ladder) -> None:
        self.chemist = chemist
        self.ladder = ladder
        self.notches = chemist.notches_as(Skill.Role.CHEMIST)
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
            herblore.batch(self.notches, [part.dose for part in parts], 1, self.ladder)
        except RuleError as refusal:
            return refusal.message
        if len({part.herb_id for part in parts}) < len(parts):
            return "Each herb goes in once."
        if not parts or shared_effects(parts):
            return ""
        if len(parts) == 1:
            return "It has no known effect."
        return "The herbs must share an effect."

    def obvious(self) -> list[Part]:
        """All that is in stock, if it makes one recipe. Otherwise the chemist must choose."""
        stocked = [part for part in self.parts if self.ounces(part) >= part.dose]
        if self.why_not(stocked):
            return []
        return stocked

    def shortfall(self, parts: Sequence[Part], doses: int) -> str:
        lacking = [
            f"{part.dose * doses - self.ounces(part)} oz of {part}"
            for part in parts
            if part.dose * doses > self.ounces(part)
        ]
        if not lacking:
            return ""
        return f"{self.chemist} lacks {' and '.join(lacking)}. The GM can grant or sell it."
