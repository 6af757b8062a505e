"""A spot's two state lamps. Which are lit, and when, tells the state without colour."""

from firmware import const
from firmware.devices.lamps.strips import AMBER, BLUE, GREEN, RED, WHITE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

SHUT = 0
OPEN = 1
PLACED = 2
LOCKED = 3
FIRST_BLINKING = 4
LATE = 4
WON = 5
LOST = 6

# The lamps lit in each half of a blink (bit 0 is the first lamp), and their colour.
LOOKS: "tuple[Any, ...]" = (
    (0b00, 0b00, WHITE),  # shut
    (0b01, 0b01, WHITE),  # open
    (0b10, 0b10, BLUE),  # placed
    (0b11, 0b11, AMBER),  # locked
    (0b01, 0b10, RED),  # late
    (0b11, 0b00, GREEN),  # won
    (0b00, 0b01, RED),  # lost
)
