"""Fujitsu MB85RS SPI FRAM, in the sizes that take three address bytes: 128 to 512 KiB."""

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import SPI, Pin

    Bytes = bytes | bytearray | memoryview

_WRITE = const(0x02)
_READ = const(0x03)
_READ_STATUS = const(0x05)
_WRITE_ENABLE = const(b"\x06")
_READ_ID = const(b"\x9f")

_FUJITSU = const(b"\x04\x7f")
_DENSITY_MASK = const(0x1F)  # of the ID's third byte: the size is 2 ** density KiB
_DENSITIES = (7, 8, 9)
_BLOCK_PROTECT = const(0x0C)

_VERIFY_BYTES = const(256)


class FramMissing(OSError):
    pass


class FramFaulty(OSError):
    pass


class Mb85rs:
    """Raises on a chip that is absent, unknown, write-protected, or smaller than it says.

    The self-test owns address 0.
    """

    def __init__(self, spi: "SPI", select: "Pin") -> None:
        self._spi = spi
        self._select = select
        self._header = bytearray(4)
        self._scratch = memoryview(bytearray(_VERIFY_BYTES))
        identity = bytearray(4)
        self._transfer(_READ_ID, identity)
        if identity[0] in (0x00, 0xFF):
            raise FramMissing("nothing answers on the FRAM's bus")
        density = identity[2] & _DENSITY_MASK
        if identity[:2] != _FUJITSU or density not in _DENSITIES:
            raise FramFaulty(f"ID {identity.hex()} is not an MB85RS of 128 to 512 KiB")
        self.size = 1024 << density
        self._check_unprotected()
        self._check_size()

    def read(self, address: int, into: "bytearray | memoryview") -> None:
        self._transfer(self._addressed(_READ, address), into)

    def write(self, address: int, data: "Bytes") -> None:
        """Write, then read back: the chip gives no sign of a write that it drops."""
        # The chip clears its write-enable latch after every write.
        self._send(_WRITE_ENABLE, b"")
        self._send(self._addressed(_WRITE, address), data)
        expected = bytes(data)
        for offset in range(0, len(expected), _VERIFY_BYTES):
            wanted = expected[offset : offset + _VERIFY_BYTES]
            found = self._scratch[: len(wanted)]
            self.read(address + offset, found)
            if bytes(found) != wanted:
                raise FramFaulty(f"it did not keep what was written at {address + offset:#x}")

    def _check_unprotected(self) -> None:
        status = bytearray(1)
        self._transfer(bytes([_READ_STATUS]), status)
        if status[0] & _BLOCK_PROTECT:
            raise FramFaulty("its block protection is on")

    def _check_size(self) -> None:
        """A chip that ignores address bits shows one byte at several addresses.

        Only address 0 is written, as any other might alias a record.
        """
        probe = bytearray(1)
        address = 1024
        while address < self.size:
            self.read(address, probe)
            before = probe[0]
            self.write(0, bytes([before ^ 0xFF]))
            self.read(address, probe)
            if probe[0] != before:
                raise FramFaulty(f"address {address:#x} is an alias of address 0")
            address *= 2

    def _addressed(self, opcode: int, address: int) -> bytearray:
        header = self._header
        header[0] = opcode
        header[1] = address >> 16
        header[2] = address >> 8 & 0xFF
        header[3] = address & 0xFF
        return header

    def _send(self, header: "Bytes", data: "Bytes") -> None:
        self._select(0)
        self._spi.write(header)
        if data:
            self._spi.write(data)
        self._select(1)

    def _transfer(self, header: "Bytes", into: "bytearray | memoryview") -> None:
        self._select(0)
        self._spi.write(header)
        self._spi.readinto(into)
        self._select(1)
