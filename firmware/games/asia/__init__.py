"""Asia Poker and its bonus wager."""
