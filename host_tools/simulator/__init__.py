"""Runs the real firmware on the Unix port of MicroPython, with its chips simulated."""
