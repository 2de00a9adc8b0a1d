"""The rules of Prodigy as plain Python: no Django, no I/O, and dice are passed in."""
