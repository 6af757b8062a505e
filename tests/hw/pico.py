"""Facts about the Pico and the Pico 2, which share a header."""

# From pin 1, beside the USB socket, down one side and up the other. A number is a GPIO.
_HEADER = (
    *(0, 1, "GND", 2, 3, 4, 5, "GND", 6, 7, 8, 9, "GND", 10, 11, 12, 13, "GND", 14, 15),
    *(16, 17, "GND", 18, 19, 20, 21, "GND", 22, "RUN", 26, 27, "AGND", 28),
    *("ADC_VREF", "3V3", "3V3_EN", "GND", "VSYS", "VBUS"),
)
HEADER = dict(enumerate(_HEADER, start=1))
HEADER_PIN_OF = {gpio: pin for pin, gpio in HEADER.items() if isinstance(gpio, int)}
ON_BOARD = {"USB_POWER": 24, "STATUS_LED": 25}

# The GPIOs that serve each function on both chips, by the Pico SDK's io_bank0.h for each.
# An RP2350 has more UART pins, which are left out because an RP2040 lacks them.
GPIOS_FOR = {
    "SPI0 RX": (0, 4, 16, 20),
    "SPI0 SCK": (2, 6, 18, 22),
    "SPI0 TX": (3, 7, 19, 23),
    "SPI1 RX": (8, 12, 24, 28),
    "SPI1 SCK": (10, 14, 26),
    "SPI1 TX": (11, 15, 27),
    "UART0 TX": (0, 12, 16, 28),
    "UART0 RX": (1, 13, 17, 29),
    "UART1 TX": (4, 8, 20, 24),
    "UART1 RX": (5, 9, 21, 25),
    "I2C0 SDA": range(0, 30, 4),
    "I2C0 SCL": range(1, 30, 4),
    "I2C1 SDA": range(2, 30, 4),
    "I2C1 SCL": range(3, 30, 4),
    "input": range(30),
    "output": range(30),
}
