"""What is always true of places and of the casino. Importing a module registers its invariants."""

from cities.invariants import casino, hooks, places

__all__ = ["casino", "hooks", "places"]
