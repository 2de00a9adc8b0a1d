"""Injuries, and the pyramid that they leave of a large creature."""

from collections.abc import Iterable, Sequence

from django.db import models

from campaigns.models import DayField, GameRow
from rulebook.pyramid import Pyramid, Spot


class Injury(GameRow):
    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="injuries")
    taken_on = DayField()
    heals_on = DayField()
    overdue = models.PositiveIntegerField(default=0, help_text="Days by which a changed rule would have it sooner.")
    set_by_gm = models.BooleanField(default=False, help_text="If so, a change of house rules leaves its day alone.")
    row = models.PositiveSmallIntegerField(null=True, help_text="Where it stood in a pyramid.")
    place = models.PositiveSmallIntegerField(null=True)
    had_tonic = models.BooleanField(default=False)
    fatal = models.BooleanField(default=False, help_text="Taken after the top of the pyramid was gone.")

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "injuries"

    @property
    def spot(self) -> Spot | None:
        if self.row is None or self.place is None:
            return None
        return self.row, self.place


def damaged(whole: Pyramid, dents: Iterable[Sequence[int]], injuries: Iterable[Injury]) -> Pyramid:
    """What is left of a whole pyramid after a character's `dents` and injuries."""
    pyramid = whole
    for row, place, damage in dents:
        if (row, place) in pyramid.standing:
            pyramid = pyramid.with_left((row, place), max(1, whole.health - damage))
    # An injury whose place is gone, since the GM rearranged the pyramid, comes last, and off the bottom.
    for injury in sorted(injuries, key=lambda injury: injury.spot not in whole.standing):
        spot = injury.spot
        if spot not in pyramid.standing:
            spot = pyramid.bottom
        if spot:
            pyramid = pyramid.with_left(spot, 0)
    return pyramid
