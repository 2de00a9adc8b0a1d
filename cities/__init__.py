"""Cities, neighborhoods and blocks, who is where, and what is done there."""
