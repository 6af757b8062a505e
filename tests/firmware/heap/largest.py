"""The most that the shipped files can ask of a Pico."""

from host_tools.files.resources import HW

# Every craps wager, a shaker with its dice head, and the host on a UART.
LARGEST = (HW / "tables" / "craps-all.toml").read_text(encoding="utf-8") + (
    '\n[hardware]\nshaker = "automatic"\ndice_head = true\nlink = "uart"\n'
)
