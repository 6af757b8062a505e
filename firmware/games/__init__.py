"""The rules of the games: pure, and fixed in memory. They know no pins, clock or storage."""
