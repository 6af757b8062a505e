"""A short hand in the terminal, played on the real firmware."""
