"""Threads of the story, and their progress tracks."""
