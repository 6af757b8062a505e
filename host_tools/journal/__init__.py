"""Reads the records that tables write."""
