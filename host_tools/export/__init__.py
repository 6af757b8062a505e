"""Each movement of money, once, for another system to take in."""
