"""The reference hardware: its pins, and what a table draws."""
