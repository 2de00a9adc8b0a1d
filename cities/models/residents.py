"""Who lives where."""

from django.db import models

from campaigns.models import GameRow
from characters.models import Character
from cities.models.places import Block


class Home(GameRow):
    """The block where a person lives, and is to be found."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="home")
    block = models.ForeignKey(Block, models.CASCADE, related_name="homes")
    secret = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"the home of {self.character}"
