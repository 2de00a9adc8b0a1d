"""The herbs and the doses that characters have."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.viewer import Viewer
from characters.models import Character
from herblore.models import Preparation, Stock
from herblore.queries import herbal
from rulebook import herblore


@dataclass(frozen=True)
class Supply:
    """All of an owner's doses of one recipe, oldest first."""

    batches: list[Preparation]

    @property
    def oldest(self) -> Preparation:
        return self.batches[0]

    @property
    def doses(self) -> int:
        return sum(batch.doses for batch in self.batches)


@dataclass(frozen=True)
class Stores:
    """What one character has."""

    character: Character
    stock: list[Stock]
    supplies: list[Supply]
    shows_hidden_effects: bool


@dataclass(frozen=True)
class Course:
    """The doses of one healing recipe that a patient takes for a week of care."""

    name: str
    herbs: int


def supplies(viewer: Viewer) -> list[Supply]:
    """Of every character who is open to the viewer."""
    batches = Preparation.objects.filter(campaign=viewer.campaign, owner__in=Character.objects.open_to(viewer))
    by_recipe = defaultdict(list)
    for batch in batches.select_related("owner"):
        by_recipe[batch.owner_id, batch.name, batch.effect].append(batch)
    return [Supply(of_a_recipe) for of_a_recipe in by_recipe.values()]


def stores(viewer: Viewer) -> list[Stores]:
    """Of those who are open to the viewer: the party, and anyone else who has something."""
    characters = Character.objects.open_to(viewer)
    stocked = Stock.objects.filter(campaign=viewer.campaign, character__in=characters)
    stock = list(stocked.select_related("part__herb").order_by("part"))
    shelved = supplies(viewer)
    owners = {row.character_id for row in stock} | {supply.oldest.owner_id for supply in shelved}
    holders = characters.party() | characters.filter(pk__in=owners)
    return [
        Stores(
            character=holder,
            stock=[row for row in stock if row.character_id == holder.pk],
            supplies=[supply for supply in shelved if supply.oldest.owner_id == holder.pk],
            shows_hidden_effects=viewer.is_gm or herbal.knows_lore(holder),
        )
        for holder in holders.with_stats()
    ]


def courses(batches: Iterable[tuple[str, int, int]]) -> list[Course]:
    """All that these healing batches make up, strongest first. Each batch is its name, its herbs and its doses."""
    doses: Counter[Course] = Counter()
    for name, herbs, count in batches:
        doses[Course(name, herbs)] += count
    found = [course for course, count in doses.items() for _ in range(count // herblore.CARE_DOSES)]
    return sorted(found, key=lambda course: -course.herbs)
