"""The journal: its pages, their links and secret passages, and the names that a viewer may know."""
