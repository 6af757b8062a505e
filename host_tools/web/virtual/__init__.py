"""The virtual table: a simulated table's felt, keypad, switches and console, in a browser."""
