"""TI TCA9548A I2C switch. Two panels need it, as the keypad's controller has one fixed address."""

from firmware import const
from firmware.board.panel_bus import free_bus

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from machine import I2C, Pin

_ADDRESS = const(0x70)


class Channel:
    """Stands for the bus in a driver's hands. A cable that fails does not take the other along."""

    def __init__(self, i2c: "I2C", number: int, reset: "Pin") -> None:
        self._i2c = i2c
        self._only_this = bytes([1 << number])
        self._reset = reset

    def writeto(self, *arguments: object) -> None:
        self._transfer(self._i2c.writeto, arguments)

    def writeto_mem(self, *arguments: object) -> None:
        self._transfer(self._i2c.writeto_mem, arguments)

    def readfrom_mem_into(self, *arguments: object) -> None:
        self._transfer(self._i2c.readfrom_mem_into, arguments)

    def _transfer(self, method: "Any", arguments: tuple[object, ...]) -> None:
        # Only a reset parts the switch from a cable that holds the bus down.
        self._reset(0)
        self._reset(1)
        try:
            self._i2c.writeto(_ADDRESS, self._only_this)
            method(*arguments)
        except OSError:
            free_bus()
            raise
