"""The far side of a table's pins. It runs on MicroPython, in one process with the firmware."""
