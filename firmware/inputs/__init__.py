"""Sensors, keys and switches, each turned into commands."""
