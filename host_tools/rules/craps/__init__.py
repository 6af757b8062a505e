"""Craps and crapless craps, as far as the bonus wagers need them."""
