"""Squads: NPCs or retainers who are armed, paid and moved together."""

from django.db import models

from campaigns.models import GameRow
from campaigns.text.alphabet import NameOrder
from campaigns.viewer import Viewer

MOST_MEMBERS = 40


class SquadQuerySet(models.QuerySet["Squad"]):
    def open_to(self, viewer: Viewer) -> "SquadQuerySet":
        """Those that the viewer commands: the GM all, and a player those whose members they run.

        A squad that has lost its last member is nobody's.
        """
        squads = self.filter(campaign=viewer.campaign)
        if viewer.is_gm:
            return squads.filter(members__isnull=False).distinct()
        return squads.filter(members__player=viewer.member).distinct()


class Squad(GameRow):
    """Its `members` all serve one employer, or nobody. Its name is a secret unless they serve a player's character."""

    name = models.CharField(max_length=70)

    objects = SquadQuerySet.as_manager()

    class Meta:
        ordering = [NameOrder("name"), "pk"]

    def __str__(self) -> str:
        return self.name
