"""The pip reader: finds pips, fits them to the six faces, and refuses what it is unsure of."""
