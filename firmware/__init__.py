"""Everything that runs on a board."""
