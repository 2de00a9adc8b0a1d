"""Passing days, the forecast and the calendar."""
