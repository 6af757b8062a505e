"""Craps and crapless craps, as far as their bonus wagers need them."""
