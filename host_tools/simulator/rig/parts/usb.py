"""The USB cable, and what MicroPython on a Pico makes of it."""

_FIFO_BYTES = 256
_TIMEOUT_MS = 500


class Usb:
    """With the host gone in mid-session, the port looks writable for ever. Its FIFO fills, and
    each write then waits out its timeout.
    """

    def __init__(self) -> None:
        self.plugged = True
        self.asleep = False  # a host that is suspended, and still gives power
        self._queued = 0

    def is_heard(self) -> bool:
        return self.plugged and not self.asleep

    def wait_ms(self, length: int) -> int:
        """How long a write waits before it fails, or 0 if it is taken."""
        self._queued = 0 if self.is_heard() else min(self._queued + length, _FIFO_BYTES + 1)
        return _TIMEOUT_MS if self._queued > _FIFO_BYTES else 0
