"""The admin site, and the base classes of every app's pages on it."""

from campaigns.admin import calendar

__all__ = ["calendar"]
