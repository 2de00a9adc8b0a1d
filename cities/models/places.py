"""Cities, their neighborhoods and blocks; where characters are; and what their plans do there."""

from collections.abc import Collection

from django.db import models

from campaigns.models import DayField, GameRow, Picture, Thing
from campaigns.text.prose import ProseField
from campaigns.viewer import Viewer
from characters.models import Activity, Character, Faction
from characters.models.world import DESCRIPTORS, WorldRow, WorldThing
from cities import drawings
from rulebook.cities import SUPPLIES, Ground


class BlockKind(WorldRow):
    """What a kind of block does in the rules, and the lines that the city generator draws on."""

    shops = models.BooleanField(default=False)
    food = models.BooleanField(default=False)
    beds = models.BooleanField(default=False)
    leisure = models.BooleanField(default=False)
    restful = models.BooleanField(default=False, help_text="A day here speeds healing.")
    physical = models.BooleanField(default=False, help_text="A day here gives a tally in a skill of this descriptor.")
    mental = models.BooleanField(default=False)
    social = models.BooleanField(default=False)
    price = models.PositiveIntegerField("daily entry price", default=0)
    stillroom = models.BooleanField(default=False, help_text="Whether a generated block has one.")
    care = models.BooleanField("fit for long-term care", default=False)
    gambling = models.BooleanField(default=False, help_text="Whether its blocks lead to the arena and the casino.")
    names = models.TextField(blank=True, max_length=4000, help_text="For generated blocks, one on each line.")
    residents = models.TextField(blank=True, max_length=4000, help_text="With their values, one choice on each line.")
    hooks = models.TextField(blank=True, max_length=4000, help_text="One on each line.")

    @property
    def descriptors(self) -> list[str]:
        return [name for name in DESCRIPTORS if getattr(self, name)]

    @property
    def supplies(self) -> set[str]:
        return {name for name in SUPPLIES if getattr(self, name)}

    @property
    def drawing(self) -> str:
        return drawings.drawing_for(self.name, [use for use in drawings.BY_USE if getattr(self, use)])


class CityQuerySet(models.QuerySet["City"]):
    def seen_by(self, viewer: Viewer) -> "CityQuerySet":
        rows = self.filter(campaign=viewer.campaign)
        if viewer.is_gm:
            return rows
        return rows.filter(revealed=True).defer("gm_notes")


class City(WorldThing):
    is_town = models.BooleanField("a town", default=False)
    revealed = models.BooleanField(default=False)
    map = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, editable=False, related_name="+")
    map_is_secret = models.BooleanField(default=False, editable=False)

    objects = CityQuerySet.as_manager()

    class Meta(WorldRow.Meta):
        verbose_name_plural = "cities and towns"

    @property
    def drawing(self) -> str:
        return "inn" if self.is_town else "city"

    @property
    def noun(self) -> str:
        return "town" if self.is_town else "city"


class NeighborhoodQuerySet(models.QuerySet["Neighborhood"]):
    def seen_by(self, viewer: Viewer) -> "NeighborhoodQuerySet":
        rows = self.filter(campaign=viewer.campaign).select_related("city", "faction")
        if viewer.is_gm:
            return rows
        return rows.filter(revealed=True, city__revealed=True).defer("gm_notes", "city__gm_notes", "faction__gm_notes")


class Neighborhood(Thing):
    city = models.ForeignKey(City, models.CASCADE, related_name="neighborhoods")
    name = models.CharField(max_length=60)
    description = ProseField(blank=True, max_length=4000)
    faction = models.ForeignKey(
        Faction, models.PROTECT, null=True, blank=True, related_name="+", verbose_name="controlled by"
    )
    chapter = models.CharField(max_length=60, blank=True, help_text="The group's chapter here, if it holds several.")
    connections = models.ManyToManyField("self", blank=True)
    safe_passage = models.CharField(max_length=120, blank=True, help_text="The party's safe way through, if any.")
    revealed = models.BooleanField(default=False)

    objects = NeighborhoodQuerySet.as_manager()

    class Meta:
        ordering = ["city_id", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["city", "name"],
                name="one_name_in_a_city",
                violation_error_message="The city has one of that name.",
            )
        ]

    def __str__(self) -> str:
        return f"{self.name}, {self.city}"

    @property
    def ground(self) -> Ground:
        if not (self.faction and self.faction.angered):
            return Ground.OPEN
        if self.safe_passage:
            return Ground.PASSAGE
        return Ground.HOSTILE

    def shows_its_faction_to(self, viewer: Viewer) -> bool:
        """Only the GM knows that a secret group holds it, or that such a group makes it hostile."""
        return self.faction is not None and (viewer.is_gm or not self.faction.secret)


class BlockQuerySet(models.QuerySet["Block"]):
    def seen_by(self, viewer: Viewer) -> "BlockQuerySet":
        rows = self.filter(campaign=viewer.campaign).select_related("kind", "neighborhood__city")
        if viewer.is_gm:
            return rows
        known = rows.filter(revealed=True, neighborhood__revealed=True, neighborhood__city__revealed=True)
        return known.defer("gm_notes", "neighborhood__gm_notes", "neighborhood__city__gm_notes", "kind__hooks")


class Block(Thing):
    FROM_ITS_KIND = ("stillroom", "care")
    """The columns that a new block takes from its kind."""

    neighborhood = models.ForeignKey(Neighborhood, models.CASCADE, related_name="blocks")
    name = models.CharField(max_length=60)
    kind = models.ForeignKey(BlockKind, models.PROTECT, related_name="+")
    description = ProseField("read aloud", blank=True, default="", max_length=4000)
    purpose = ProseField(blank=True, max_length=4000)
    residents = ProseField("residents and their values", blank=True, max_length=4000)
    benefit = models.CharField(max_length=200, blank=True, help_text="Of a day here, beyond what its kind gives.")
    price = models.PositiveIntegerField("daily entry price", null=True, blank=True, help_text="Empty follows its kind.")
    stillroom = models.BooleanField(default=False)
    care = models.BooleanField("fit for long-term care", default=False)
    revealed = models.BooleanField(default=True, help_text="Players see it once they know its neighborhood.")

    objects = BlockQuerySet.as_manager()

    class Meta:
        ordering = ["neighborhood_id", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["neighborhood", "name"],
                name="one_name_in_a_neighborhood",
                violation_error_message="The neighborhood has one of that name.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_known(self) -> bool:
        return self.revealed and self.neighborhood.revealed and self.neighborhood.city.revealed

    @property
    def drawing(self) -> str:
        return self.kind.drawing

    @property
    def entry_price(self) -> int:
        if self.price is None:
            return self.kind.price
        return self.price

    def take_from_kind(self, but: Collection[str] = ()) -> None:
        """Call on a new block: it has the stillroom and care of its kind, `but` for columns that were set outright."""
        for column in self.FROM_ITS_KIND:
            if column not in but and getattr(self.kind, column):
                setattr(self, column, True)


def _is_players(character: str) -> models.Q:
    """Rows whose character, at the end of this path, is in the party or serves it."""
    return models.Q(**{f"{character}__is_npc": False}) | models.Q(**{f"{character}__service__with_the_party": True})


class WhereaboutsQuerySet(models.QuerySet["Whereabouts"]):
    def of_the_party(self) -> "WhereaboutsQuerySet":
        return self.filter(_is_players("character"))


class Whereabouts(GameRow):
    """Where a character is, or is bound. With no row, they are with their employer, or where their plans need."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="whereabouts")
    neighborhood = models.ForeignKey(Neighborhood, models.PROTECT, null=True, related_name="+")
    block = models.ForeignKey(Block, models.SET_NULL, null=True, related_name="+", help_text="In that neighborhood.")
    elsewhere = models.CharField(max_length=60, blank=True, help_text="A place outside any city.")
    crowded = models.BooleanField(default=False, help_text="Whether that place is full of people.")
    arrives_on = DayField(null=True, help_text="Set while on the road.")

    objects = WhereaboutsQuerySet.as_manager()

    class Meta:
        verbose_name = verbose_name_plural = "whereabouts"

    def __str__(self) -> str:
        return f"{self.character}, who is there"

    @property
    def place(self) -> str:
        return str(self.neighborhood or self.elsewhere)

    @property
    def is_a_crowded_place(self) -> bool:
        return bool(self.neighborhood_id or self.crowded)

    @property
    def words(self) -> str:
        if self.arrives_on is None:
            return self.place
        return f"on the road to {self.place}"

    def is_in_city_of(self, block: Block) -> bool:
        return self.city_id == block.neighborhood.city_id

    def is_near(self, other: "Whereabouts") -> bool:
        """In the same city, or at the same place outside any."""
        return (self.city_id, self.elsewhere) == (other.city_id, other.elsewhere)

    @property
    def city_id(self) -> int | None:
        if self.neighborhood:
            return self.neighborhood.city_id
        return None


class StayQuerySet(models.QuerySet["Stay"]):
    def of_the_party(self) -> "StayQuerySet":
        return self.filter(_is_players("activity__character"))


class Stay(GameRow):
    """The block where an activity's days are spent."""

    activity = models.OneToOneField(Activity, models.CASCADE, related_name="stay")
    block = models.ForeignKey(Block, models.PROTECT, related_name="+")
    descriptor = models.CharField(max_length=10, blank=True, help_text="Of the skills that gain its tallies.")

    objects = StayQuerySet.as_manager()

    def __str__(self) -> str:
        return str(self.activity)

    @property
    def is_for_lying_down(self) -> bool:
        kind = self.block.kind
        return kind.restful or (not self.descriptor and (self.block.care or kind.beds))


class HiringSearch(GameRow):
    """What a search for hirelings is after. A skill that it names is the activity's."""

    activity = models.OneToOneField(Activity, models.CASCADE, related_name="search")
    kind = models.CharField(max_length=30)
    descriptor = models.CharField(max_length=10, blank=True)
