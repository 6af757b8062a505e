"""What the bench test shows, frame by frame."""

from dataclasses import dataclass

from firmware.devices.lamps import strips
from host_tools.errors import UserError
from host_tools.hardware.power_budget import led_level
from host_tools.table_file import TableFile
from host_tools.table_file.layout import group_name
from host_tools.table_file.wiring import strip_lengths

Colour = tuple[int, int, int]

_DARK = (0, 0, 0)
_TEST_COLOURS = {
    "red": strips.RED,
    "green": strips.GREEN,
    "blue": strips.BLUE,
    "white": strips.WHITE,
}


@dataclass(frozen=True)
class Frame:
    caption: str
    pixels: list[Colour]


def bench_frames(table: TableFile, strip: int) -> list[Frame]:
    """The four frames of the console's `ledtest`, then one for each lamp in wiring order."""
    length = _length(table, strip)
    level = led_level(table)
    frames = [
        Frame(f"all {name}", [_dimmed(colour, level)] * length)
        for name, colour in _TEST_COLOURS.items()
    ]
    for pixel, lamp in enumerate(table.layout.strips[strip][:length]):
        if lamp:
            pixels = [_DARK] * length
            pixels[pixel] = _dimmed(strips.WHITE, level)
            name = group_name(lamp.signal, lamp.wager, lamp.spot)
            frames.append(Frame(f"{pixel + 1:>3}  {name} {lamp.label}", pixels))
    return frames


def _length(table: TableFile, strip: int) -> int:
    lengths = {number: n for number, n in enumerate(strip_lengths(table.lamp_groups)) if n}
    if strip not in lengths:
        raise UserError(
            f"Table {table.table} has no lamps on strip {strip}. "
            f"Choose from: {', '.join(map(str, lengths))}."
        )
    return lengths[strip]


def _dimmed(colour: Colour, level: int) -> Colour:
    """In the firmware's integers: the library's `brightness` is a float, and may round apart."""
    red, green, blue = (channel * level // 255 for channel in colour)
    return red, green, blue
