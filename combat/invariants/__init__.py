"""What is always true of fights and of the arena. Importing a module registers its invariants."""

from combat.invariants import arena, fights

__all__ = ["arena", "fights"]
