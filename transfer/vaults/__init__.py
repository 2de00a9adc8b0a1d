"""Obsidian vaults in and out. An import is read, matched with the journal and planned before anything is locked."""
