"""Each goes through the table of one kind, and works out its plan."""
