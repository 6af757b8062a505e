"""A 20 by 4 character OLED with a US2066 controller, on I2C at 3.3 V."""

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import I2C

COLUMNS = 20
ROWS = 4

_ADDRESS = const(0x3C)
_COMMAND = const(0x00)
_DATA = const(0x40)
_SET_ADDRESS = const(0x80)
_ROW_STRIDE = const(0x20)

_SET_UP = (
    (_COMMAND, b"\x2a\x71"),  # extended set; function selection A:
    (_DATA, b"\x00"),  # regulator off, as the supply is 3.3 V
    (_COMMAND, b"\x2a\x79\xd5\x70"),  # OLED set; clock
    (_COMMAND, b"\xda\x10\xdc\x00\x81\x7f\xd9\xf1\xdb\x40"),  # pins, contrast, phase, VCOMH
    (_COMMAND, b"\x78\x09\x06\x72"),  # extended set; four lines; direction; function selection B:
    (_DATA, b"\x08"),  # character ROM C, since ROM A has no dollar sign at its ASCII code
    (_COMMAND, b"\x28\x02\x06\x0c"),  # fundamental set; no shift; left to right; on, no cursor
)


class Us2066:
    """Calls raise OSError if the display is absent. Write every row after `start`."""

    def __init__(self, i2c: "I2C") -> None:
        self._i2c = i2c

    def start(self) -> None:
        for control, data in _SET_UP:
            for byte in data:
                self._i2c.writeto(_ADDRESS, bytes((control, byte)))

    def write_row(self, row: int, text: str) -> None:
        self._i2c.writeto(_ADDRESS, bytes((_COMMAND, _SET_ADDRESS | row * _ROW_STRIDE)))
        self._i2c.writeto_mem(_ADDRESS, _DATA, f"{text[:COLUMNS]:<20}".encode())
