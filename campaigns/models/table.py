"""Released migrations import these two from here, and are never edited. Other code uses `campaigns.models`."""

from campaigns.models.campaign import DayField, new_token

__all__ = ["DayField", "new_token"]
