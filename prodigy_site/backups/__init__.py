"""Backups of the SQLite file."""
