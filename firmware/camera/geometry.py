"""Integer geometry. Lengths are in 16ths of a pixel's height, so none squares to 2^30."""

from array import array

PIXEL = 16
RAYS = 16
PATCH = 24  # samples along each side of what the network sees

# Unit vectors times 256.
COS = array("h", (256, 237, 181, 98, 0, -98, -181, -237, -256, -237, -181, -98, 0, 98, 181, 237))
SIN = array("h", (0, 98, 181, 237, 256, 237, 181, 98, 0, -98, -181, -237, -256, -237, -181, -98))


def length(x: int, y: int) -> int:
    """Within 2%, with no product that could leave the small integers."""
    x, y = abs(x), abs(y)
    if x < y:
        x, y = y, x
    return max(x + (y * 5 >> 5), (x * 27 >> 5) + (y * 71 >> 7))


def alike(a: int, b: int, percent: int) -> bool:
    """Whether the smaller is at least that share of the larger."""
    return a * 100 >= b * percent and b * 100 >= a * percent


def sort(values: bytearray, count: int) -> None:
    """Sorts the first `count` in place."""
    for end in range(1, count):
        value = values[end]
        at = end
        while at and values[at - 1] > value:
            values[at] = values[at - 1]
            at -= 1
        values[at] = value
