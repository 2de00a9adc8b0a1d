"""Herbs, brewing, doses and long-term care."""
