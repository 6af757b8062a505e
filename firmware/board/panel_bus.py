"""The I2C bus of the keypads and displays, and how to free it."""

from machine import I2C, Pin

from firmware import const
from firmware.board.pins import PANEL_SCL, PANEL_SDA

_HZ = const(400_000)
_TIMEOUT_US = const(2_000)
_CLOCKS_IN_A_BYTE = const(9)


def open_bus() -> I2C:
    return I2C(1, scl=Pin(PANEL_SCL), sda=Pin(PANEL_SDA), freq=_HZ, timeout=_TIMEOUT_US)


def free_bus() -> None:
    """A chip that has missed a clock holds SDA low until it has had the rest of its byte."""
    if Pin(PANEL_SDA)():
        return
    sda = Pin(PANEL_SDA, Pin.OPEN_DRAIN, value=1)
    scl = Pin(PANEL_SCL, Pin.OPEN_DRAIN, value=1)
    for _ in range(_CLOCKS_IN_A_BYTE):
        scl(0)
        scl(1)
    # A start and a stop leave every chip idle.
    sda(0)
    sda(1)
    open_bus()  # the port has one object for the bus, so the drivers keep theirs
