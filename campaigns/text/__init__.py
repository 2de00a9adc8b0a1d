"""Sorting names, and diffing, merging and finding the secrets in long texts."""
