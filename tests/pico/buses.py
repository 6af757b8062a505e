"""Joins the emulated RP2040's buses to the simulated chips. Each byte takes its wire time."""

_I2C_BYTE_NANOS = 9 * 1e9 / 400_000
_TX_EMPTY = 1 << 4


class SpiBus:
    def __init__(self, mcu, number, exchange):
        self._spi = mcu.spi[number]
        self._exchange = exchange
        self._sent = 0
        self._done = mcu.clock.create_alarm(self._finish)
        self._spi.on_transmit = self._start

    def _start(self, byte):
        assert self._spi.spi_mode == 0
        self._sent = byte
        self._done.schedule(8e9 / self._spi.clock_frequency)

    def _finish(self):
        self._spi.complete_transmit(self._exchange(self._sent))


class I2cBus:
    def __init__(self, mcu, number, bench):
        self._i2c = i2c = mcu.i2c[number]
        self._bench = bench
        self._device = None
        self._written = bytearray()
        self._then = None
        self._alarm = mcu.clock.create_alarm(self._finish_byte)
        i2c.on_connect = self._connect
        i2c.on_write_byte = self._write
        i2c.on_read_byte = self._read
        i2c.on_stop = self._stop

    def _after_a_byte(self, action):
        self._then = action
        self._alarm.schedule(_I2C_BYTE_NANOS)

    def _finish_byte(self):
        self._then()

    def _connect(self, address, _):
        self._deliver()
        self._device = next(iter(self._bench.panel_bus.answering(address)), None)
        self._after_a_byte(self._finish_address)

    def _finish_address(self):
        self._i2c.complete_connect(self._device is not None)
        if not self._device:
            self._i2c._set_interrupts(_TX_EMPTY)  # an abort empties the FIFO, which rp2040py omits

    def _write(self, byte):
        self._written.append(byte)
        self._after_a_byte(lambda: self._i2c.complete_write(True))

    def _read(self, _):
        self._deliver()
        self._after_a_byte(lambda: self._i2c.complete_read(self._device.read()))

    def _stop(self):
        self._deliver()
        self._i2c.complete_stop()

    def _deliver(self):
        if self._written and self._device:
            self._device.write(bytes(self._written))
        self._written.clear()


class UsbHost:
    """The computer's end of the USB serial line.

    rp2040py answers every read with an empty packet, which interrupts the processor a hundred
    times a millisecond. A real host sends nothing until it has data, and so does this one.
    """

    def __init__(self, cdc):
        self.received = bytearray()
        self.connections = 0
        self._cdc = cdc
        self._unsent = bytearray()
        self._waiting_read = None
        self._emulator_read = cdc.usb.on_endpoint_read
        cdc.usb.on_endpoint_read = self._read
        self._emulator_reset = cdc.usb.on_reset
        cdc.usb.on_reset = self._reset
        cdc.on_serial_data = self.received.extend
        cdc.on_device_connected = self._connect

    @property
    def is_open(self):
        return self._cdc.dtr

    def send(self, data):
        self._unsent += data
        if self._waiting_read and self.is_open:
            self._read(*self._waiting_read)

    def clear(self):
        self.received.clear()
        self._unsent.clear()

    def _reset(self):
        self._waiting_read = None
        self._emulator_reset()

    def _connect(self):
        self.connections += 1

    def _read(self, endpoint, size):
        if endpoint == 0:
            self._emulator_read(endpoint, size)
        elif not self._unsent:
            self._waiting_read = (endpoint, size)
        else:
            self._waiting_read = None
            packet, self._unsent = self._unsent[:size], self._unsent[size:]
            self._cdc.usb.endpoint_read_done(endpoint, packet)
