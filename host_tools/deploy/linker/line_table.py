"""The table that gives a traceback its line: steps of so many bytes and then so many lines.

A step is one byte, 0LLBBBBB, or two, 1LLLBBBB LLLLLLLL.
"""

from collections.abc import Iterable


def read_lines(table: bytes) -> dict[int, int]:
    """The line that starts at each offset in the code."""
    starts = {}
    offset, line = 0, 1
    steps = iter(table)
    for step in steps:
        if step & 0x80:
            offset += step & 0x0F
            line += (step & 0x70) << 4 | next(steps)
        else:
            offset += step & 0x1F
            line += step >> 5
        starts[offset] = line
    return starts


def write_lines(offsets_and_lines: Iterable[tuple[int, int]]) -> bytes:
    table = bytearray()
    at, shown = 0, 1
    for offset, line in offsets_and_lines:
        while shown < line:
            distance = offset - at
            if line - shown > 6 and distance <= 0x0F:
                lines = min(line - shown, 0x7FF)
                table += bytes([0x80 | lines >> 8 << 4 | distance, lines & 0xFF])
            else:
                lines = min(line - shown, 3) if distance <= 0x1F else 0
                distance = min(distance, 0x1F)
                table.append(lines << 5 | distance)
            at += distance
            shown += lines
    return bytes(table)
