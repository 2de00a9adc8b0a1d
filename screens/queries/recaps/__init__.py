"""Drafting a recap: which lines it retells, what they hold, how things are named, and the sentences."""
