"""What each kind of thing says of itself in its note, beside its texts. Links are written as a page stores them."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django.utils.text import capfirst

from campaigns.viewer import Viewer
from characters.models import Character, Faction, Tie
from cities.models import Block, Home, Hook, Neighborhood
from herblore.models import Effect, Part
from journal.queries.listing import NamedThing
from journal.queries.name_index import LINKED
from rulebook import money
from wares.models import Article
from wares.queries import stalls

KINDS = {model: kind for kind, model in LINKED.items()}
FIGURES = {
    "character": "strength dexterity cognition communication mindfulness",
    "creature": (
        "rank athlete aptitude health max_injuries shape injury_names attack damage reach dr speed weight_class size"
    ),
    "neighborhood": "chapter safe_passage",
    "block": "kind benefit",
    "faction": "kind",
    "good": "bundle",
    "weapon": "skill damage reach range ammunition",
    "armour": "dr",
}
"""The columns that are given as they stand."""
SECRET_FIGURES = ("character", "creature")


class Fact(NamedTuple):
    label: str
    words: str
    is_secret: bool = False


def link_to(row: Any) -> str:
    return NamedThing(KINDS[type(row)], row.pk, row.name).link(heading="", label="").stored


class Facts:
    """A campaign's homes, ties, hooks and the like are loaded once, and filed under each thing that they concern."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._filed: dict[Any, list[Fact]] = defaultdict(list)
        self._file_places()
        self._file_homes()
        self._file_ties()
        self._file_members()
        self._file_herbs()
        for hook in self._rows(Hook).select_related("block"):
            self._file(hook.block, Fact("Hooks", hook.text, is_secret=not hook.revealed))

    def of(self, kind: str, row: Any) -> list[Fact]:
        of_its_kind: dict[str, Callable[[Any], Iterator[Fact]]] = {"character": self._person, "block": self._wares}
        facts = [*self._figures(kind, row), *self._filed[row]]
        if kind in of_its_kind:
            facts += of_its_kind[kind](row)
        return [fact for fact in facts if fact.words]

    def _rows(self, model: Any) -> Any:
        return model.objects.filter(campaign=self._viewer.campaign)

    def _file(self, row: Any, fact: Fact) -> None:
        self._filed[row].append(fact)

    def _money(self, bronze: int) -> str:
        return money.show(bronze, self._viewer.house)

    def _figures(self, kind: str, row: Any) -> Iterator[Fact]:
        for column in FIGURES.get(kind, "").split():
            field = row._meta.get_field(column)
            value = getattr(row, column)
            if field.choices:
                value = getattr(row, f"get_{column}_display")()
            if value is not None:
                yield Fact(str(capfirst(field.verbose_name)), str(value), is_secret=kind in SECRET_FIGURES)
        if price := getattr(row, "price", 0):
            yield Fact(str(capfirst(row._meta.get_field("price").verbose_name)), self._money(price))

    def _person(self, person: Character) -> Iterator[Fact]:
        yield Fact("Calling", person.calling)
        yield Fact("Looks", person.looks, person.looks_are_secret)
        yield Fact("Wants", person.want, person.want_is_secret)
        yield Fact("Known to players as", person.alias, is_secret=True)
        for label, thing in (("Kind", person.kind), ("Weapon", person.weapon), ("Armour", person.armour)):
            if thing:
                yield Fact(label, link_to(thing), is_secret=True)
        for track in person.track_list:
            if track.notches:
                yield Fact(
                    "Skills", f"{track.skill}, {self._viewer.house.ladder.of(track.notches).label}", is_secret=True
                )
        for item in person.items.all():
            yield Fact("Carries", f"{item.label} × {item.quantity}", is_secret=True)
        for label, text in (("Benefits", person.benefits), ("Origin", person.origin), ("Notes", person.notes)):
            yield Fact(label, text, is_secret=True)

    def _wares(self, block: Block) -> Iterator[Fact]:
        for listing in stalls.on_sale(self._viewer, block):
            yield Fact("Wares", f"{_link_to_article(listing.article)}: {self._money(listing.price)}", listing.secret)

    def _file_places(self) -> None:
        for place in self._rows(Neighborhood).select_related("city", "faction").prefetch_related("connections"):
            self._file(place, Fact("City", link_to(place.city)))
            self._file(place.city, Fact("Neighborhoods", link_to(place), is_secret=not place.revealed))
            if faction := place.faction:
                self._file(place, Fact("Controlled by", link_to(faction), faction.secret))
                self._file(faction, Fact("Ground", link_to(place), is_secret=not place.revealed))
            for other in place.connections.all():
                self._file(place, Fact("Leads to", link_to(other), is_secret=not other.revealed))
        for block in self._rows(Block).select_related("neighborhood"):
            self._file(block, Fact("Neighborhood", link_to(block.neighborhood)))
            self._file(block.neighborhood, Fact("Blocks", link_to(block), is_secret=not block.revealed))

    def _file_homes(self) -> None:
        for home in self._rows(Home).select_related("character", "block"):
            self._file(home.character, Fact("Home", link_to(home.block), home.secret or not home.block.revealed))
            is_secret = home.secret or not home.character.is_public
            self._file(home.block, Fact("Who lives here", link_to(home.character), is_secret))

    def _file_ties(self) -> None:
        for tie in self._rows(Tie).select_related("character", "other", "faction"):
            other = tie.other or tie.faction
            is_secret = tie.secret or _is_hidden(tie.character) or _is_hidden(other)
            fact = Fact("Ties", f"{link_to(tie.character)} {tie.words} {link_to(other)}", is_secret)
            self._file(tie.character, fact)
            self._file(other, fact)

    def _file_members(self) -> None:
        people = self._rows(Character).exclude(memberships=None).prefetch_related("memberships", "public_memberships")
        for person in people:
            for faction in person.memberships.all():
                is_secret = faction not in person.public_memberships.all() or _is_hidden(person) or faction.secret
                self._file(person, Fact("Member of", link_to(faction), is_secret))
                self._file(faction, Fact("Members", link_to(person), is_secret))

    def _file_herbs(self) -> None:
        for effect in self._rows(Effect).select_related("herb"):
            self._file(effect.herb, Fact("Effects", effect.name, effect.hidden))
        for part in self._rows(Part).select_related("herb"):
            self._file(part.herb, Fact("Parts", f"{part.name}, a dose of {part.dose} oz"))


def _link_to_article(article: Article) -> str:
    if isinstance(article, Part):
        return f"{link_to(article.herb)} ({article.name}), an ounce"
    return link_to(article)


def _is_hidden(row: Character | Faction) -> bool:
    if isinstance(row, Faction):
        return row.secret
    return not row.is_public
