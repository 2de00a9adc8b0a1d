"""The GM's own entries in the calendar."""

from django.db import models

from campaigns.models import GameRow


class Occasion(GameRow):
    """The GM's own entry in the calendar. Unlike what falls due, it keeps its date when the calendar is corrected."""

    DATED_COLUMNS = ("day",)
    """These keep their written dates when the months are edited."""

    day = models.PositiveIntegerField()
    title = models.CharField(max_length=120)
    secret = models.BooleanField(default=True)

    class Meta:
        db_table = "play_occasion"  # The log and the campaign file know a model by its table.
        ordering = ["day", "pk"]

    def __str__(self) -> str:
        return self.title
