from django.db import models

from campaigns.models import DayField, GameRow


class TableRoll(GameRow):
    """What came up on a list or table. The latest of the day is shown to the GM beside it."""

    table_key = models.CharField(max_length=32, help_text="It changes with the table's wording.")
    day = DayField()
    row = models.PositiveIntegerField(help_text="Counted from 0.")
    total = models.IntegerField()
    amounts = models.TextField(blank=True, default="", help_text="What the dice within the row gave, between spaces.")
    is_told = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return "a roll on a table"
