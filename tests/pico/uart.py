"""A UART of the emulated RP2040, and the far end of its cable."""

from collections import deque

from rp2040py.peripherals.uart import RPUART, TXFE, UARTDR, UARTTXINTR

_ADDRESSES = (0x40034, 0x40038)  # as rp2040py keys its peripherals
_BUSY = 1 << 3
_TX_FULL = 1 << 5
_FIFO_BYTES = 32
_TX_INTERRUPT_LEVEL = 4  # as the Pico SDK sets it
_BITS_A_BYTE = 10


class Uart(RPUART):
    """Each byte takes its wire time, and one that meets a full FIFO is lost.

    rp2040py's own raises its transmit interrupt again as soon as it is cleared, which holds
    MicroPython in the handler for good. A PL011 raises it as the FIFO drains to its level.
    """

    def __init__(self, mcu, number):
        stock = mcu.uart[number]
        super().__init__(mcu, stock.name, stock.irq, stock.dreq)
        mcu.uart[number] = mcu.peripherals[_ADDRESSES[number]] = self
        self.received = bytearray()
        self.overruns = 0
        self._leaving = deque()
        self._arriving = deque()
        self._left = mcu.clock.create_alarm(self._byte_left)
        self._arrived = mcu.clock.create_alarm(self._byte_arrived)

    def send(self, data):
        if data and not self._arriving:
            self._arrived.schedule(self._byte_nanos())
        self._arriving.extend(data)

    def reset(self):
        super().reset()
        for alarm, queue in ((self._left, self._leaving), (self._arrived, self._arriving)):
            alarm.cancel()
            queue.clear()

    @property
    def flags(self):
        if not self._leaving:
            return super().flags
        full = _TX_FULL if len(self._leaving) == _FIFO_BYTES else 0
        return super().flags & ~TXFE | _BUSY | full

    def check_interrupts(self):
        self.rp2040.set_interrupt(self.irq, bool(self._interrupt_status & self._interrupt_mask))

    def write_uint32(self, offset, value):
        if offset != UARTDR:
            super().write_uint32(offset, value)
        elif len(self._leaving) < _FIFO_BYTES:
            if not self._leaving:
                self._left.schedule(self._byte_nanos())
            self._leaving.append(value & 0xFF)

    def _byte_nanos(self):
        assert self.enabled, f"the firmware has not opened {self.name}"
        return _BITS_A_BYTE * 1e9 / self.baud_rate

    def _byte_left(self):
        self.received.append(self._leaving.popleft())
        if len(self._leaving) == _TX_INTERRUPT_LEVEL:
            self._interrupt_status |= UARTTXINTR
            self.check_interrupts()
        if self._leaving:
            self._left.schedule(self._byte_nanos())

    def _byte_arrived(self):
        self.overruns += self.rx_fifo.full
        self.feed_byte(self._arriving.popleft())
        if self._arriving:
            self._arrived.schedule(self._byte_nanos())
