"""What is always true of fights, the arena and abilities. Importing a module registers its invariants."""

from combat.invariants import abilities, arena, fights

__all__ = ["abilities", "arena", "fights"]
