"""The parts of the pages that stay open during play. Each is drawn again only when something that it reads changes."""
