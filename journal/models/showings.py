"""What the GM has put on phones and the TV."""

from django.db import models

from campaigns.models import DayField, GameRow, Member, Picture
from characters.models import Character
from cities.models import Block, City, Neighborhood
from journal.models.pages import Page

Showable = Picture | Page | Character | City | Neighborhood | Block
SHOWABLE: dict[str, type[Showable]] = {
    "picture": Picture,
    "page": Page,
    "character": Character,
    "city": City,
    "neighborhood": Neighborhood,
    "block": Block,
}
"""Each kind is also a column of `Showing`."""


class Showing(GameRow):
    """One thing, put on some screens. A screen shows the latest that names it.

    One with no thing clears its screens. So taking down and replacing change no earlier row, and undo in any order.
    """

    class Basis(models.TextChoices):
        KNOWN = "known", "For as long as its viewer knows the thing"
        GLIMPSE = "glimpse", "Though the thing stays hidden"
        LOOSE = "loose", "A picture that belongs to nothing"

    number = models.PositiveBigIntegerField(help_text="Of its event. A player's seat remembers it by this.")
    day = DayField()
    phones = models.ManyToManyField(Member, related_name="showings")
    on_tv = models.BooleanField(default=False)
    basis = models.CharField(max_length=10, choices=Basis, default=Basis.KNOWN)
    caption = models.CharField(max_length=80, blank=True, default="", help_text="Of a picture.")

    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    page = models.ForeignKey(Page, models.SET_NULL, null=True, blank=True, related_name="+")
    character = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")
    city = models.ForeignKey(City, models.SET_NULL, null=True, blank=True, related_name="+")
    neighborhood = models.ForeignKey(Neighborhood, models.SET_NULL, null=True, blank=True, related_name="+")
    block = models.ForeignKey(Block, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return "a handout"


def kind_of(thing: Showable) -> str:
    return next(kind for kind, model in SHOWABLE.items() if isinstance(thing, model))
