"""Parts of a world, cut out of one campaign and merged into another. docs/packs.md describes them."""
