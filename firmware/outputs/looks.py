"""A spot's two state lamps. Which are lit, and when, tells the state without colour."""

from firmware.outputs.lamps import AMBER, BLUE, GREEN, RED, WHITE

SHUT = 0
OPEN = 1
PLACED = 2
LOCKED = 3
FIRST_BLINKING = 4
LATE = 4
WON = 5
LOST = 6

# name, the lamps lit in each half of a blink (bit 0 is the first lamp), colour
LOOKS = (
    ("shut", (0b00, 0b00), WHITE),
    ("open", (0b01, 0b01), WHITE),
    ("placed", (0b10, 0b10), BLUE),
    ("locked", (0b11, 0b11), AMBER),
    ("late", (0b01, 0b10), RED),
    ("won", (0b11, 0b00), GREEN),
    ("lost", (0b00, 0b01), RED),
)
